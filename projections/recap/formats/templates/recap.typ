// Every word comes in as a string, which Typst prints and never reads as markup.
#let recap = json(bytes(sys.inputs.recap))
#let accent = rgb(recap.accent)
#let faint = luma(95)
#let rule = luma(205)
#let mono = "DejaVu Sans Mono"

#set document(title: recap.title)
#set text(font: ("Libertinus Serif", mono), size: 11pt, lang: recap.language)
#set par(leading: 0.62em, spacing: 1.1em)
#set page(
  paper: "a4",
  margin: (x: 26mm, y: 25mm),
  header: if recap.notice != "" {
    let ink = if recap.for_gm { rgb("#a3160f") } else { luma(40) }
    block(width: 100%, fill: ink, inset: 5pt, align(center, text(white, 9pt, weight: "bold", recap.notice)))
  },
  footer: context text(faint, 8.5pt)[#recap.campaign · #recap.game #h(1fr) #counter(page).display()],
)
#show heading: set text(font: (recap.typeface, mono))
#show heading.where(level: 1): set text(if recap.typeface == mono { 17pt } else { 23pt })
#show heading.where(level: 2): set text(accent, if recap.typeface == mono { 11pt } else { 14pt })
#show heading.where(level: 2): set block(above: 1.7em, below: 0.8em)

#let die(one) = box(
  stroke: (paint: if one.counts { luma(40) } else { faint }, thickness: 0.6pt, dash: if one.counts { none } else { "dotted" }),
  radius: 1.5pt, inset: (x: 2.6pt), outset: (y: 2.2pt),
  text(if one.counts { luma(20) } else { faint }, if one.negative { "−" } + str(one.face)),
)

#let words(beat) = {
  let plate = beat.plate
  if plate != none {
    // As wide as the text, unless that makes it too tall or too coarse.
    let width = calc.min(150mm, 110mm * plate.width / plate.height, plate.width * 0.75pt)
    align(center, image(plate.name + ".jpg", width: width))
  }
  if beat.absent != "" { block(text(faint, emph(beat.absent))) }
  let body = beat.runs.map(run => {
    let part = if run.em { emph(run.text) } else { run.text }
    if run.strong { strong(part) } else { part }
  }).join()
  if beat.is_letter and body not in (none, "") {
    pad(x: 16mm, block(width: 100%, inset: 16pt, fill: rgb("#f7f0dc"), stroke: 0.6pt + rgb("#c9b78d"), emph(body)))
  } else { body }
}

#let tones = (good: rgb("#2c6236"), mixed: rgb("#85600c"), bad: rgb("#a3160f"))
#let outcome(throw) = text(tones.at(throw.tone, default: black), weight: "bold", throw.outcome)
#let what(throw) = { if throw.name != "" [#strong(throw.name) · ]; throw.what }
#let faces(throw) = throw.dice.map(die).join(" ")

#let move(one) = {
  let meter = one.meter
  text(9.5pt, one.text)
  if meter.top != none and meter.top <= 20 {
    h(6pt)
    box(range(1, meter.top + 1).map(notch => box(
      width: 7pt, height: 5pt, radius: 1.5pt,
      fill: if notch > meter.value { if notch > one.was { rule } } else if notch > one.was { tones.bad } else { faint },
      stroke: if notch > meter.value and notch <= one.was { 0.5pt + faint },
    )).join(h(1.5pt)))
  }
}

#let told(beat) = {
  let has-words = beat.runs.any(run => run.text != "") or beat.plate != none or beat.absent != ""
  let lines = ()
  if has-words { lines.push({ if beat.label != "" [#strong(beat.label) — ]; words(beat) }) }
  else if beat.label != "" { lines.push(text(9.5pt, strong(beat.label))) }
  for throw in beat.throws {
    lines.push(if beat.kind == "roll" [#what(throw) \ #text(12pt)[#faces(throw) #h(3pt) #outcome(throw)] #h(3pt) #text(faint, 9pt, throw.detail)]
      else { text(9.5pt)[#what(throw) #h(3pt) #faces(throw) #h(3pt) #outcome(throw) #text(faint, 8.5pt, throw.detail)] })
  }
  lines += beat.moves.map(move) + beat.remarks.map(remark => text(faint, 9pt, emph(remark)))
  lines.join(linebreak())
}

#let fight(beat) = {
  block(sticky: true, strong(words(beat)))
  if beat.fighters.len() > 0 {
    set text(9.5pt)
    table(
      columns: (1fr, auto, auto, auto, 1fr), align: (left, left, right, right, left), stroke: (x, y) => (bottom: 0.5pt + rule),
      table.header(..(recap.columns + ("",)).map(head => text(faint, head))),
      ..beat.fighters.map(one => (strong(one.name), one.side, str(one.dealt), str(one.took), text(tones.bad, one.fate))).flatten(),
    )
  }
}

#let paragraph(beats) = {
  let beat = beats.first()
  if beat.kind == "minor" {
    block(width: 100%, inset: (left: 9pt, y: 3pt), stroke: (left: 1pt + rule), beats.map(told).join(linebreak()))
  } else if beat.kind == "roll" {
    block(width: 100%, breakable: false, inset: 9pt, radius: 3pt, stroke: 0.6pt + rule, told(beat))
  } else if beat.kind == "fight" {
    fight(beat)
  } else if beat.kind == "round" {
    block(sticky: true, text(faint, 9pt, tracking: 0.06em, upper(words(beat))))
  } else if beat.kind == "quote" {
    block(inset: (left: 12pt, y: 3pt), stroke: (left: 1pt + rule))[#emph(words(beat)) \ #text(faint, 9.5pt)[— #(beat.label, ..beat.remarks).join(" · ")]]
  } else if beat.kind == "turn" {
    block(width: 100%, breakable: false, inset: 9pt, radius: 3pt, fill: tones.bad.lighten(92%), text(tones.bad, weight: "bold", told(beat)))
  } else if beat.kind == "reveal" {
    block(width: 100%, inset: 9pt, fill: accent.lighten(93%), stroke: (left: 2.5pt + accent), told(beat))
  } else if beat.kind == "secret" {
    block(width: 100%, inset: 9pt, stroke: (paint: faint, thickness: 0.6pt, dash: "dashed"), told(beat))
  } else if beat.kind == "break" {
    align(center, text(accent, smallcaps(words(beat))))
  } else {
    block(width: 100%, text(if beat.kind == "event" { luma(60) } else { black }, told(beat)))
  }
}

#let section(part) = {
  heading(level: 2, part.title)
  if part.lead != "" { block(sticky: part.blocks.len() > 0, text(faint, 10pt, emph(part.lead))) }
  if part.listed { list(spacing: 0.9em, ..part.blocks.join().map(told)) } else { part.blocks.map(paragraph).join() }
}

#let panel(name, body, portrait: none) = block(width: 100%, breakable: false, inset: 8pt, stroke: 0.6pt + rule, {
  set par(spacing: 0.7em)
  let words = [#strong(name) #parbreak() #text(9pt, body)]
  if portrait == none { words } else {
    grid(columns: (auto, 1fr), gutter: 8pt, image(portrait.name + ".jpg", width: 15mm, height: 17mm), words)
  }
})

#let card(standing) = panel(standing.card.name, portrait: standing.portrait, {
  let figure(meter) = str(meter.value) + if meter.top != none { "/" + str(meter.top) }
  par((standing.card.meters.map(m => [#m.label~*#figure(m)*]) + standing.card.states).join(" · "))
  if standing.tally.len() > 0 { par(text(faint, standing.tally.join(" · "))) }
})

#let chart(one) = panel(one.name, {
  let ink(series) = rgb(recap.inks.at(series.key))
  pad(left: 12pt, top: 10pt + 8pt * calc.max(0, ..one.marks.map(mark => mark.row)), layout(size => box(width: size.width, height: 48pt, stroke: (y: 0.5pt + rule), {
    place(dx: -12pt, dy: -3pt, text(faint, 7pt, str(one.top)))
    place(dx: -12pt, dy: 45pt, text(faint, 7pt, "0"))
    for x in one.scenes {
      place(dx: x * size.width, line(angle: 90deg, length: 48pt, stroke: (paint: rule, thickness: 0.5pt, dash: "dotted")))
    }
    for (n, series) in one.series.enumerate() {
      let corners = series.points.map(((x, y)) => (x * size.width, 48pt - y * (48pt - n * 2pt)))
      place(curve(stroke: 1.2pt + ink(series), curve.move(corners.first()), ..corners.map(curve.line)))
    }
    for mark in one.marks { place(dx: mark.x * size.width - 2.5pt, dy: -10pt - mark.row * 8pt, text(8pt, font: mono, mark.glyph + if mark.count > 1 { str(mark.count) })) }
  })))
  let keys = one.series.map(s => box[#box(width: 8pt, height: 2pt, baseline: -2pt, fill: ink(s)) #s.label])
  let pins = one.marks.map(mark => (mark.glyph, mark.meaning)).dedup()
  text(faint, 8pt, (keys + pins.map(((glyph, meaning)) => box[#text(font: mono, glyph) #meaning])).join(h(8pt, weak: true)))
})

#let panels(title, cells) = if cells.len() > 0 {
  heading(level: 2, title)
  grid(columns: (1fr, 1fr), gutter: 7pt, ..cells)
}

#if recap.stories.len() > 1 {
  v(20%)
  text(accent, smallcaps(recap.game))
  block(text(28pt, font: (recap.typeface, mono), weight: "bold", recap.campaign))
  v(2em)
  outline(title: text(14pt, recap.contents), depth: 1)
}

#for story in recap.stories {
  pagebreak(weak: true)
  text(accent, 10pt, tracking: 0.08em, upper(recap.campaign + " · " + recap.game))
  heading(level: 1, story.heading)
  text(faint, emph(story.byline))
  line(length: 100%, stroke: 0.8pt + accent)
  story.sections.map(section).join()
  panels(story.standing_title, story.standing.map(card))
  panels(story.charts_title, story.charts.map(chart))
  story.closing.map(section).join()
  if story.seals.len() > 0 { block(above: 2em, width: 100%, breakable: false, inset: (top: 8pt), stroke: (top: 0.6pt + rule), {
    text(faint, 9pt, weight: "bold", recap.proofs)
    for (label, value) in story.seals { par(text(faint, 8.5pt)[#label \ #text(8pt, font: mono, value)]) }
  }) }
}
