-- A table fills the line, and each column's share follows its longest cell.
function Table(element)
  local widths, total = {}, 0
  local rows = element.head.rows:clone()
  for _, body in ipairs(element.bodies) do rows:extend(body.body) end
  for _, row in ipairs(rows) do
    for n, cell in ipairs(row.cells) do
      local length = pandoc.layout.real_length(pandoc.utils.stringify(cell.contents))
      widths[n] = math.max(widths[n] or 0, math.min(length, 40) + 5)
    end
  end
  for _, width in ipairs(widths) do total = total + width end
  for n, spec in ipairs(element.colspecs) do
    element.colspecs[n] = { spec[1] == "AlignDefault" and "AlignLeft" or spec[1], (widths[n] or 0) / total }
  end
  return element
end

-- A picture that cannot be found would leave only its caption, and a mere warning.
function Image(element)
  if not pcall(pandoc.mediabag.fetch, element.src) then
    io.stderr:write("There is no picture " .. element.src .. ".\n")
    os.exit(1)
  end
end

-- Chinese puts no space after a bare address, so the link would take in the words that follow.
function Link(element)
  local written = pandoc.utils.stringify(element.content)
  if not element.classes:includes("uri") then return end
  for at, code in utf8.codes(written) do
    if utf8.char(code) == "。" or utf8.char(code) == "、" or (code >= 0xFF01 and code <= 0xFF1F) then
      local address = written:sub(1, at - 1)
      return { pandoc.Link(address, address), pandoc.Str(written:sub(at)) }
    end
  end
end

-- The font has no glyph for the boxes that pandoc gives a list of tasks.
function Str(element)
  return ({ ["☐"] = pandoc.Str("□"), ["☒"] = pandoc.Str("✓") })[element.text]
end
