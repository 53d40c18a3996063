// The whole PDF. Its first page is the brief.

#import "parts.typ": *
#import "brief.typ": brief

#set document(title: words(data.title), author: words(data.organisation))
#set text(10pt, font: typefaces, fill: ink, lang: data.language, dir: direction(data))
#set par(leading: 0.6em, spacing: 1.1em)
#show heading.where(level: 1): set text(1.55em)
#show heading.where(level: 1): set block(above: 0.6em, below: 0.8em)
#show heading.where(level: 2): set text(1.25em, fill: teal)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 3): set block(above: 0pt, below: 0.8em)
#set heading(bookmarked: true)
#show heading.where(level: 3): set heading(bookmarked: false)
#set page(
  paper: "a4",
  margin: (x: 20mm, top: 20mm, bottom: 22mm),
  footer: context text(8pt, fill: muted, {
    if data.made_up != none { strong(upper(words(data.words.made_up))) + " · " }
    data.running_names.map(name).join(" · ")
    h(1fr)
    box(text(dir: ltr, counter(page).display("1 / 1", both: true)))
  }),
)

#let title(key) = heading(level: 2, words(data.words.at(key)))

#brief(data.brief)
#pagebreak()

#if data.summary != none {
  title("summary")
  passage(data.summary)
}
#if data.changes != () {
  title("all_changes")
  data.changes.map(change).join()
}
#data.pulses.map(section).join()
#if data.findings != () {
  title("findings")
  data.findings.map(finding).join()
}
#for part in ("conclusions", "notes") {
  if data.at(part) != () {
    title(part)
    data.at(part).map(said).join()
  }
}
#hint(data.dots_basis)
#data.sections.map(section).join()
#title("method")
#data.method.map(passage).join()
#if data.not_shown != () {
  passage(data.words.not_shown)
  for figure in data.not_shown { text(0.88em, passage(figure, prefix: "• ")) }
}
#if data.cards != () {
  title("cards")
  block(sticky: true, hint(data.cards_not_shown))
  data.cards.map(card).join()
}
