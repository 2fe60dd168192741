// Every word comes in as a string, which Typst prints and never reads as markup.
#let data = json(bytes(sys.inputs.recap))
#let accent = rgb(data.accent)
#let mono = "DejaVu Sans Mono"
#let label(words) = text(accent, 10pt, weight: "bold", words)

#set document(title: data.title)
#set text(font: ("Libertinus Serif", mono), size: 12pt, lang: data.language)
#set page(paper: "a4", margin: 22mm, header: label(data.title + if data.notice != "" { " · " + data.notice }))

#let boxes(meter) = {
  if meter.top != none and meter.top <= data.most_boxes {
    for step in range(meter.top) {
      box(width: 14pt, height: 14pt, baseline: 3pt, stroke: 0.6pt, align(center + horizon, if step < meter.value { "×" }))
      h(3pt)
    }
  }
  str(meter.value) + if meter.top != none { "/" + str(meter.top) }
}

#for (card, portrait, secrets) in data.sheets {
  pagebreak(weak: true)
  grid(columns: (1fr, auto), gutter: 12pt, align: bottom, {
    block(text(24pt, font: (data.typeface, mono), weight: "bold", card.name))
    ((card.role,) + card.states).filter(part => part != "").join(" · ")
  }, if portrait != none { image(portrait.name + ".jpg", width: 30mm, height: 34mm) })
  line(length: 100%, stroke: 1.2pt + accent)
  grid(
    columns: (25%, 1fr), gutter: 12pt,
    ..card.meters.map(meter => (label(meter.label), boxes(meter))).flatten(),
    ..card.facts.map(((name, fact)) => (label(name), [#fact])).flatten(),
  )
  for secret in secrets { block(width: 100%, inset: 8pt, stroke: (thickness: 0.6pt, dash: "dashed"), secret) }
  v(1em)
  label(data.notes)
  for _ in range(8) { block(above: 24pt, line(length: 100%, stroke: 0.5pt + luma(180))) }
}
