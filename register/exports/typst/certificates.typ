// One landscape page for each person.

#import "/decks/printing/typst/look.typ": *

#set document(title: data.words.title)
#set text(14pt, font: typefaces, fill: ink, lang: data.language, dir: direction(data))
#set page(
  paper: "a4",
  flipped: true,
  margin: (x: 28mm, top: 30mm, bottom: 24mm),
  background: rect(
    width: 100% - 20mm,
    height: 100% - 20mm,
    inset: 2.5mm,
    radius: 5mm,
    stroke: 3pt + teal,
    rect(width: 100%, height: 100%, radius: 3mm, stroke: 0.6pt + edge),
  ),
)
#set align(center)

#let centred(it) = passage(it, side: center, room: 240mm)

// With the longest names and titles, it shrinks rather than run onto a second page.
#let fitted(body) = layout(room => {
  let whole = block(width: room.width, body)
  let share = calc.min(1, room.height / measure(whole).height)
  block(height: room.height, align(horizon, scale(share * 100%, reflow: true, whole)))
})

#let about(person) = {
  if person.name == none {
    v(18mm)
    line(length: 60%, stroke: edge)
  } else {
    block(below: 1.3em, text(38pt, weight: "bold", centred(person.name)))
  }
  if person.staff_id != none { block(text(fill: muted)[#data.words.staff_number #name(person.staff_id)]) }
  block(above: 1.8em, below: 1.4em, data.words.took_part)
  for workshop in person.workshops {
    block(below: 0.9em, text(22pt, weight: "bold", fill: teal, centred(workshop.title)))
    block(below: 1.5em, text(fill: muted, workshop.facts.map(name).join(" · ")))
  }
  if person.acknowledged { block(data.words.acknowledged) }
}

#for person in data.people {
  pagebreak(weak: true)
  grid(
    columns: 100%,
    rows: (auto, 1fr, auto),
    row-gutter: 7mm,
    {
      logo(14mm)
      text(18pt, weight: "bold", centred(data.organisation))
      block(above: 1.6em, text(28pt, tracking: if data.rtl { 0pt } else { 1.5pt }, eyebrow(data.words.title)))
      if data.words.made_up != none { block(inset: 0.5em, fill: yellow, strong(data.words.made_up)) }
    },
    fitted(about(person)),
    text(9pt, fill: muted, grid(
      columns: (1fr, 70mm),
      column-gutter: 20mm,
      align: (start + bottom, center + bottom),
      data.words.basis,
      block(width: 100%, inset: (top: 0.7em), stroke: (top: 0.6pt + edge), data.words.signature),
    )),
  )
}
