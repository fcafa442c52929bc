language: javascript
library: packages that escape, clean or validate text
reference: https://github.com/validatorjs/validator.js

aliases:
  validator.default: validator
  validator/lib/escape: validator.escape
  isomorphic-dompurify: dompurify
  xss.filterXSS: xss

types:
  - name: dompurify.Purifier

functions:
  - name: [escape-html, lodash.escape, escape-goat.htmlEscape, html-escaper.escape, he.escape, html-entities.encode, entities.encodeHTML,
      entities.escapeUTF8, entities.encodeXML]
    params: [s]
    returns: html_escape(js_text(s))
  - name: he.encode
    params: [s, options]
    returns: cond(web_option(options, "allowUnsafeSymbols"), js_text(s), html_escape(js_text(s)))
  - name: [lodash.unescape, he.decode, he.unescape, html-entities.decode, entities.decodeHTML, validator.unescape]
    params: [s]
    returns: html_unescape(js_text(s))
  - name: validator.escape
    params: [s]
    returns: replace(replace(replace(html_escape(s), "/", "&#x2F;"), `\`, "&#x5C;"), "\x60", "&#96;")
  - name: [dompurify.setConfig, dompurify.addHook, dompurify.Purifier.setConfig, dompurify.Purifier.addHook]
    params: ["*args"]
    do: escape(args...); state.dompurify_changed = true
  - name: [dompurify.sanitize, dompurify.Purifier.sanitize]
    params: [markup, options]
    do: |
      if state.dompurify_changed { return unknown("an HTML sanitizer with its own rules", markup) }
      return lib("sanitize-html")(markup, options)
  - name: [sanitize-html, xss]
    params: [markup, options]
    do: |
      escape(options)
      // The markup that they let through by default is as harmless as text, though not within an attribute or a script.
      if options == nil || len(keys(options)) == 0 { return html_escape(js_text(markup), "<>") }
      for _, key := range keys(options) {
        if !one_of(key, "allowedTags", "ALLOWED_TAGS", "allowedAttributes", "ALLOWED_ATTR", "whiteList") ||
            !js_is_plain_markup(options[key]) {
          return unknown("an HTML sanitizer with its own rules", markup)
        }
      }
      return html_escape(js_text(markup), "<>")
  - {name: dompurify, returns: object("dompurify.Purifier")}
  - name: [escape-string-regexp, lodash.escapeRegExp]
    params: [s]
    returns: regex_quote(js_text(s))
  - name: sanitize-filename
    params: [name, options]
    do: |
      if options != nil { return unknown("sanitize-filename with a replacement", name) }
      return restrict(name, `|\.*[^./?<>\\:*|"\x00-\x1f][^/?<>\\:*|"\x00-\x1f]*`)
  - name: serialize-javascript
    params: [x, options]
    returns: json_encode(contents(x), !options.unsafe)

  - {name: validator.isInt, params: [s], returns: 'matches(s, `[-+]?[0-9]+`, "re2", "full")'}
  - name: [validator.isNumeric, validator.isDecimal, validator.isFloat]
    params: [s]
    returns: matches(s, `[-+]?[0-9]*[.,]?[0-9]*([eE][-+]?[0-9]+)?`, "re2", "full") && s != ""
  - name: validator.isAlpha
    params: [s, locale, options]
    returns: cond(options == nil, matches(s, `[A-Za-z\x{80}-\x{ffff}]+`, "re2", "full"), check(s))
  - name: validator.isAlphanumeric
    params: [s, locale, options]
    returns: cond(options == nil, matches(s, `[0-9A-Za-z\x{80}-\x{ffff}]+`, "re2", "full"), check(s))
  - {name: validator.isHexadecimal, params: [s], returns: 'matches(s, `(?i)(0x|0h)?[0-9a-f]+`, "re2", "full")'}
  - {name: validator.isMongoId, params: [s], returns: 'matches(s, `(?i)(0x|0h|[0-9a-f]{2})[0-9a-f]{22}`, "re2", "full")'}
  - {name: validator.isUUID, params: [s], returns: 'lib("uuid.validate")(s)'}
  - {name: validator.isIP, params: [s], returns: 'matches(s, `[0-9a-fA-F:.]+(%[0-9a-zA-Z.:-]+)?`, "re2", "full")'}
  - {name: validator.isFQDN, params: [s], returns: 'matches(s, `[\w\x{a1}-\x{ffff}*][\w\x{a1}-\x{ffff}-]*(\.[\w\x{a1}-\x{ffff}-]+)*\.?`, "re2", "full")'}
  # An address's quoted local part may hold nearly anything.
  - {name: validator.isEmail, params: [s], returns: 'matches(s, `(?s)("(.*)"|[^\s"(),:;<>@\[\\\]]+)@[\w.-]+\.\w+`, "re2", "full")'}
  - {name: validator.isURL, params: [s, options], returns: 'cond(options.host_whitelist, check(s), !matches(s, `[\s<>]`, "re2", "search"))'}
  - {name: validator.isIn, params: [s, allowed], returns: "contains(allowed, s)"}
  - {name: validator.isEmpty, params: [s], returns: s == ""}
  - {name: validator.isLength, returns: maybe()}
  - {name: validator.matches, params: [s, pattern, flags], returns: 'js_matches(lib("js.RegExp")(pattern, flags), s)'}
  - {name: validator.toInt, params: [s], returns: to_int(number(s))}
  - {name: validator.toFloat, params: [s], returns: to_float(number(s))}
  - {name: validator.trim, params: [s], returns: trim(s)}
  - {name: validator.whitelist, params: [s, chars], returns: 'regex_replace(s, concat("[^", chars, "]+"), "javascript", "")'}
  - {name: validator.blacklist, params: [s, chars], returns: 'regex_replace(s, concat("[", chars, "]+"), "javascript", "")'}
  - {name: net.isIP, params: [s], returns: 'cond(lib("validator.isIP")(s), oneof(4, 6), 0)'}
  - {name: net.isIPv4, params: [s], returns: 'matches(s, `\d{1,3}(\.\d{1,3}){3}`, "re2", "full")'}
  - {name: net.isIPv6, params: [s], returns: 'includes(s, ":") && lib("validator.isIP")(s)'}

helpers:
  # js_is_plain_markup says whether a sanitizer's list or table names only elements that format text.
  - name: js_is_plain_markup
    params: [allowed]
    do: |
      if kind(allowed) == "object" { return len(keys(allowed)) == 0 }
      if kind(allowed) != "list" { return false }
      for _, name := range allowed {
        if !known(name) || !matches(name, `[abipsu]|em|strong|br|hr|[ou]l|li|code|pre|blockquote|h[1-6]|span|div|su[bp]`, "re2", "full") { return false }
      }
      return true
