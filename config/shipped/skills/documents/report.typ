// A pandoc template.
#let (accent, ink, grey, rule, tint) = ("1d4e89", "1f2937", "5b6675", "c5ccd6", "eef3f9").map(rgb)
#let horizontalrule = line(length: 100%, stroke: 0.5pt + rule)
#let divider() = horizontalrule
#let (language, ..region) = "$lang$".split("-")
// The Chinese cuts have full-width quotes, and none has every European letter.
#let cut = if "TW" in region { "TC" } else { (ja: "JP", ko: "KR").at(language, default: "SC") }
#let noto = "Noto Sans CJK " + cut
#let latin = if language == "en" { (name: "Noto Sans CJK JP", covers: regex("[ -→]")) } else { "Libertinus Serif" }
#let fonts = if language in ("zh", "ja", "ko") { noto } else { (latin, noto) }
#let plain = h(0pt) // keeps "1. October" from starting a list

$if(title)$
#set document(title: [$title$])
$endif$
#set text(font: fonts, size: 10.5pt, fill: ink, lang: language)
#set par(leading: 0.85em, spacing: 1.25em, justify: language in ("zh", "ja"))
#set page(
  paper: "$if(paper)$$paper$$else$a4$endif$",
  margin: (x: 22mm, top: 22mm, bottom: 24mm),
  footer: context if counter(page).final().first() > 1 {
    text(8.5pt, grey)[#plain;$title$ #h(1fr) #counter(page).display("1 / 1", both: true)]
  },
)
#set list(indent: 0.4em, spacing: 1em)
#set enum(indent: 0.4em, spacing: 1em)
#show link: set text(accent)
#show heading: set block(above: 1.7em, below: 1em)
#show heading: set text(11pt)
#show heading.where(level: 1): set text(14pt, accent)
#show heading.where(level: 2): set text(12pt)
#show raw: set text(font: ("DejaVu Sans Mono", noto))
#show raw.where(block: true): block.with(width: 100%, fill: luma(246), inset: 9pt)
#show quote.where(block: true): it => block(
  width: 100%, fill: tint, stroke: (left: 3pt + accent), inset: 12pt, it.body,
)
#set figure(numbering: none, gap: 0.8em)
#show figure: set block(spacing: 1.6em)
#show figure.caption: set text(9pt, grey)
#show figure.where(kind: table): set block(breakable: true)
#show figure.where(kind: table): set figure.caption(position: top)
#set table(
  inset: (x: 8pt, y: 7pt),
  stroke: (_, y) => (bottom: 0.5pt + rule),
  fill: (_, y) => if y == 0 { accent },
)
#set table.hline(stroke: none)
#show table: set align(left)
#show table: set par(justify: false, leading: 0.65em)
#show table: set text(9.5pt)
#show table.cell.where(y: 0): set text(white, weight: "bold")

$if(title)$
#block(below: 2em, width: 100%, stroke: (bottom: 1.5pt + accent), inset: (bottom: 14pt))[
  #set par(justify: false, leading: 0.55em, spacing: 14pt)
  #text(23pt, accent, weight: "bold")[#plain;$title$]

  #text(grey, (
    $if(subtitle)$[#plain;$subtitle$],$endif$ $for(author)$[$author$],$endfor$ $if(date)$[#plain;$date$],$endif$
  ).join[ · ])
]
$endif$
$if(toc)$
#outline(depth: 2)
#pagebreak()
$endif$

$body$
