language: python
library: json, base64, html, csv and the other encodings of text
reference: https://docs.python.org/3/library/netdata.html

aliases:
  simplejson: json
  ujson: json
  orjson: json
  json.decoder: json
  tomli: tomllib
  toml: tomllib
  binascii.Error: builtins.ValueError

types:
  - {name: [json.JSONDecodeError, tomllib.TOMLDecodeError], extends: [builtins.ValueError]}
  - name: [json.JSONEncoder, json.JSONDecoder, string.Template, csv.Writer]

values:
  - {name: string.ascii_lowercase, value: '"abcdefghijklmnopqrstuvwxyz"'}
  - {name: string.ascii_uppercase, value: '"ABCDEFGHIJKLMNOPQRSTUVWXYZ"'}
  - {name: [string.ascii_letters, string.letters], value: '"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"'}
  - {name: string.digits, value: '"0123456789"'}
  - {name: string.hexdigits, value: '"0123456789abcdefABCDEF"'}
  - {name: string.octdigits, value: '"01234567"'}
  - {name: string.whitespace, value: '" \t\n\r\v\f"'}
  - name: string.punctuation
    value: |
      "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
  - name: string.printable
    value: concat(lib("string.digits"), lib("string.ascii_letters"), lib("string.punctuation"), lib("string.whitespace"))

functions:
  - name: json.loads
    params: [s, "**options"]
    do: return py_parse_json(s, options)
  - name: json.load
    params: [fp, "**options"]
    do: return py_parse_json(py_read(fp), options)
  - name: json.JSONDecoder.decode
    params: [s]
    returns: decode(s, "json")
  - name: json.dumps
    params: [obj, "**options"]
    do: return py_json(obj, options)
  - name: json.dump
    params: [obj, fp, "**options"]
    do: fp.write(py_json(obj, options))
  - name: json.JSONEncoder.encode
    params: [o]
    returns: json_encode(contents(o))
  - name: tomllib.loads
    params: [s]
    returns: decode(s, "toml")
  - name: tomllib.load
    params: [fp]
    returns: decode(py_source(fp), "toml")
  - name: ast.literal_eval
    params: [node_or_string]
    returns: decode(node_or_string, "literal")
  - name: [msgpack.unpackb, msgpack.loads, plistlib.loads]
    params: [data]
    returns: decode(data, "binary")

  - name: [csv.reader, csv.DictReader]
    params: [f]
    returns: many(decode(element(py_drain(f)), "csv"))
  - name: [csv.writer, csv.DictWriter]
    params: [f]
    returns: object("csv.Writer", "_file", f)
  - name: [csv.Writer.writerow, csv.Writer.writerows]
    params: [row]
    do: self._file.write(mangle(contents(row)))
  - name: csv.Writer.writeheader

  - name: [base64.b64encode, base64.standard_b64encode]
    params: [s, altchars]
    do: |
      if altchars == nil { return base64_encode(s) }
      return replace(replace(base64_encode(s), "+", char_at(altchars, 0)), "/", char_at(altchars, 1))
  - name: base64.urlsafe_b64encode
    params: [s]
    returns: base64_encode(s, true)
  - name: [base64.encodebytes, base64.encodestring, binascii.b2a_base64]
    params: [s]
    returns: concat(base64_encode(s), "\n")
  - name: [base64.b64decode, base64.standard_b64decode, base64.decodebytes, base64.decodestring, binascii.a2b_base64]
    params: [s]
    returns: base64_decode(s)
  - name: base64.urlsafe_b64decode
    params: [s]
    returns: base64_decode(s, true)
  - name: base64.b32encode
    params: [s]
    returns: restrict(s, `[A-Z2-7]*=*`)
  - name: base64.b16encode
    params: [s]
    returns: upper(hex_encode(s))
  - name: [binascii.hexlify, binascii.b2a_hex]
    params: [data]
    returns: hex_encode(data)
  - name: [binascii.unhexlify, binascii.a2b_hex, base64.b16decode]
    params: [data]
    returns: hex_decode(data)
  - name: [base64.b32decode, base64.b85encode, base64.b85decode, base64.a85encode, base64.a85decode, zlib.compress, zlib.decompress,
      gzip.compress, gzip.decompress, bz2.compress, bz2.decompress, lzma.compress, lzma.decompress, struct.pack, quopri.decodestring,
      msgpack.packb, pprint.pformat, textwrap.fill, textwrap.shorten]
    params: ["*data"]
    returns: mangle(contents(data))
  - name: [binascii.crc32, zlib.crc32, zlib.adler32, struct.calcsize]
    params: [data]
    returns: to_int(number(data))
  - name: [struct.unpack, struct.unpack_from]
    params: [format, buffer]
    returns: many(cond(includes_any(format, "spc"), mangle(buffer), number(buffer)))

  - name: html.escape
    params: [s, quote=true]
    returns: html_escape(s, cond(quote, `&<>"'`, "&<>"), "python")
  - name: cgi.escape
    params: [s, quote]
    returns: html_escape(s, cond(quote, `&<>"`, "&<>"), "python")
  - name: [html.unescape, xml.sax.saxutils.unescape]
    params: [s]
    returns: html_unescape(s)
  - name: xml.sax.saxutils.escape
    params: [data, entities]
    do: |
      escaped := html_escape(data, "&<>", "python")
      for old, new := range entities || dict() { escaped = replace(escaped, old, new) }
      return escaped
  - name: xml.sax.saxutils.quoteattr
    params: [data]
    returns: concat(`"`, html_escape(data, `&<>"`, "python"), `"`)

  - name: string.capwords
    params: [s]
    returns: title(s)
  - name: string.Template
    params: [template]
    do: self.template = template
  - name: [string.Template.substitute, string.Template.safe_substitute]
    params: ["*mappings", "**named"]
    do: |
      values := py_update(py_update(dict(), at(mappings, 0, nil)), named)
      if !known(self.template) { return mangle(self.template, contents(values)) }
      result := ""
      for i, part := range split(replace(self.template, "$$", "\x00"), "$") {
        part = replace(part, "\x00", "$")
        field := regex_replace(part, `(?s)^(\{\w+\}|\w*).*`, "python", `\1`)
        if i == 0 { result = part; continue }
        result = concat(result, py_text(at(values, trim(field, "{}"), concat("$", field))), trim_prefix(part, field))
      }
      return result
  - name: [textwrap.dedent, textwrap.indent, inspect.cleandoc, gettext.gettext]
    params: [text]
    returns: text
  - name: textwrap.wrap
    params: [text]
    returns: many(py_some_of(text))
  - name: pprint.pprint
  # The compatibility forms turn such characters as the full-width "<" into ASCII ones.
  - name: unicodedata.normalize
    params: [form, unistr]
    returns: cond(form == "NFC" || form == "NFD" || is_class(unistr, "ascii"), unistr, mangle(unistr))
  - name: [unicodedata.category, unicodedata.name]
    params: [chr]
    returns: restrict(chr, `[A-Za-z0-9 -]+`)

helpers:
  - name: py_parse_json
    params: [s, options]
    do: |
      data := decode(s, "json")
      escape(at(options, "cls", nil))
      hook := at(options, "object_hook", nil) || at(options, "object_pairs_hook", nil)
      return cond(hook == nil, data, oneof(data, hook(data)))
  - name: py_json
    params: [x, options]
    do: |
      if fallback := at(options, "default", nil); fallback != nil { fallback(contents(x)) }
      escape(at(options, "cls", nil))
      return json_encode(contents(x))
