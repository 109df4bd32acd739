# Fills in the manual's template, which is the second file, from `memrun --help`, which is the
# first. So the manual lists the options that the command really has.

function roff(text,    pieces, count, i) {
  count = split(text, pieces, "\\")
  for (text = pieces[i = 1]; i < count; )
    text = text "\\e" pieces[++i]
  gsub(/-/, "\\\\-", text)
  gsub(/'/, "\\\\(aq", text)
  return "\\&" text
}

FNR == NR && /^(Usage:)? +memrun / {
  sub(/^(Usage:)? +/, "")
  sub(/  .*/, "")
  synopsis = synopsis roff($0) "\n.br\n"
  next
}
FNR == NR && /^[A-Z].*:$/ { options = options ".SS " roff(substr($0, 1, length($0) - 1)) "\n" }
FNR == NR && /^  -/ {
  $0 = substr($0, 3)
  gap = index($0 "  ", "  ")
  options = options ".TP\n\\fB" roff(substr($0, 1, gap - 1)) "\\fR\n"
  $0 = substr($0, gap)
}
FNR == NR && options && sub(/^  +/, "") { options = options roff($0) "\n" }
FNR == NR { next }

$0 == "@SYNOPSIS@" { printf "%s", synopsis; next }
$0 == "@OPTIONS@" { printf "%s", options; next }
{ sub(/@VERSION@/, version); print }
