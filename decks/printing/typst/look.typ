// The data, and the colours and type that every PDF shares. Nothing depends on colour alone.

#let data = json(bytes(sys.inputs.data))

#let typefaces = ("Noto Sans", "Noto Sans Arabic")

#let ink = rgb("#16303a")
#let muted = rgb("#4f6168")
#let teal = rgb("#0b6e6e")
#let pale-teal = rgb("#e1f1ee")
#let sand = rgb("#efe8d7")
#let edge = rgb("#8d846e")
#let yellow = rgb("#fbe5ae")

#let direction(of) = if of.rtl { rtl } else { ltr }

// Typst lets a word run over the edge rather than break it. It does find the breaks in scripts that have no spaces.
#let unspaced = "\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
#let long-word = regex("[^ \n\u{200b}" + unspaced + "]{20,}")
#let breakable(words, room: 60mm) = {
  if type(words) == str and long-word not in words { return words } // the rule costs memory even where it finds nothing
  show long-word: word => context {
    if measure(word).width > room { word.text.clusters().join(sym.zws) } else { word }
  }
  words
}

#let whom(it) = if it.at("whom", default: "") == "" { data.whom } else { it.whom }

// People's text, as a paragraph that runs in its own direction.
#let passage(it, prefix: none, side: start, room: 60mm) = block(width: 100%, {
  set text(dir: direction(it), lang: data.language)
  // Arabic reaches further above and below the line.
  set par(leading: 0.8em) if it.rtl
  set align(side)
  prefix
  it.parts.map(breakable.with(room: room)).join(highlight(fill: yellow, extent: 1pt, top-edge: 0.95em, bottom-edge: -0.3em, strong(whom(it))))
})

// A short name of theirs, within a line of ours.
#let name(it) = box(text(dir: direction(it), breakable(it.parts.join(whom(it)), room: 40mm)))

// The organisation's logo, if it has one: a PNG, as a list of its bytes.
#let logo(height) = if data.at("logo", default: ()) != () {
  box(image(bytes(data.logo), height: height))
}

#let eyebrow(words) = text(size: 0.8em, weight: "bold", fill: teal, upper(words))
