// The whole PDF. Its first page is the brief.

#import "parts.typ": *
#import "brief.typ": brief

#show: report-pages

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
#if data.clauses != none { section(data.clauses) }
#data.sections.map(section).join()
#title("method")
#data.method.map(passage).join()
#if data.not_shown != () {
  block(sticky: true, passage(data.words.not_shown))
  for figure in data.not_shown { text(0.88em, passage(figure, prefix: "• ")) }
}
#if data.cards != () {
  title("cards")
  block(sticky: true, hint(data.cards_not_shown))
  data.cards.map(card).join()
}
