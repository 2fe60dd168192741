"""Redrawing in place."""

from support.browsers import serious_findings

REDRAW = """async () => {
  const { morph, parsed } = await import("../static/morph.js");
  const board = document.body.appendChild(document.createElement("div"));
  morph(board, parsed('<div id="old"><p id="moved">1</p></div><p id="still">2</p>'));
  const cards = [...board.querySelectorAll("p")];
  morph(board, parsed('<p id="still" data-same></p><div><p id="moved" data-same></p></div>'));
  return [board.innerHTML, cards.every((card) => card.isConnected)];
}"""


def test_a_card_that_is_not_sent_again_stays_whole_wherever_it_goes(gather, hyde):
    page = gather(hyde).display()
    assert serious_findings(page) == []
    assert page.evaluate(REDRAW) == ['<p id="still">2</p><div><p id="moved">1</p></div>', True]
