language: java
library: the escapers and text helpers of OWASP, Apache Commons, Spring and Guava
reference: https://owasp.org/www-project-java-encoder/

aliases:
  org.apache.commons.lang3.StringEscapeUtils: org.apache.commons.text.StringEscapeUtils
  org.apache.commons.lang.StringUtils: org.apache.commons.lang3.StringUtils

types:
  - {name: [org.owasp.esapi.Encoder, org.owasp.esapi.codecs.OracleCodec, org.owasp.esapi.codecs.MySQLCodec, com.google.common.escape.Escaper]}

functions:
  - {name: [org.owasp.encoder.Encode.forHtml, org.owasp.encoder.Encode.forXml, org.owasp.encoder.Encode.forXmlAttribute], params: [out, s], returns: 'owasp_encode(out, s, func(s) { return html_escape(java_text(s)) })'}
  - {name: [org.owasp.encoder.Encode.forHtmlContent, org.owasp.encoder.Encode.forXmlContent], params: [out, s], returns: 'owasp_encode(out, s, func(s) { return html_escape(java_text(s), "&<>") })'}
  - {name: org.owasp.encoder.Encode.forHtmlAttribute, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return html_escape(java_text(s), "&<\"''") })'}
  - {name: org.owasp.encoder.Encode.forHtmlUnquotedAttribute, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return restrict(s, `([^\x00-\x20"''&<>/=\x60]|&#?\w+;)*`) })'}
  # Only the forms for a script element escape the slash of "</script>".
  - {name: org.owasp.encoder.Encode.forJavaScript, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return replace(java_escape_script(s, `\x22`, `\x27`), "&", `\x26`) })'}
  - {name: org.owasp.encoder.Encode.forJavaScriptBlock, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return replace(java_escape_script(s, `\"`, `\''`), "&", `\x26`) })'}
  - {name: org.owasp.encoder.Encode.forJavaScriptAttribute, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return replace(java_escape_quotes(s, `\x22`, `\x27`), "&", `\x26`) })'}
  - {name: org.owasp.encoder.Encode.forJavaScriptSource, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return java_escape_quotes(s, `\"`, `\''`) })'}
  - {name: org.owasp.encoder.Encode.forUriComponent, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return url_encode(s, "", false) })'}
  - {name: org.owasp.encoder.Encode.forJava, params: [out, s], returns: 'owasp_encode(out, s, func(s) { return replace(java_escape_string(s), "''", `\''`) })'}

  # ESAPI encodes all but letters, digits and a few marks.
  - {name: [org.owasp.esapi.ESAPI.encoder, org.owasp.esapi.reference.DefaultEncoder.getInstance], returns: 'object("org.owasp.esapi.Encoder")'}
  - {name: [org.owasp.esapi.Encoder.encodeForHTML, org.owasp.esapi.Encoder.encodeForXML, org.owasp.esapi.Encoder.encodeForXPath], params: [s], returns: 'java_encoded(s, `([\w,. -]|&#?\w+;)*`)'}
  - {name: [org.owasp.esapi.Encoder.encodeForHTMLAttribute, org.owasp.esapi.Encoder.encodeForXMLAttribute], params: [s], returns: 'java_encoded(s, `([\w,.-]|&#?\w+;)*`)'}
  - {name: org.owasp.esapi.Encoder.encodeForJavaScript, params: [s], returns: 'java_encoded(s, `([\w,.]|\\x[0-9A-F]{2}|\\u[0-9A-F]{4})*`)'}
  - {name: org.owasp.esapi.Encoder.encodeForCSS, params: [s], returns: 'java_encoded(s, `([A-Za-z0-9#]|\\[0-9a-f]+ )*`)'}
  - {name: org.owasp.esapi.Encoder.encodeForURL, params: [s], returns: 'url_encode(s, "*", true)'}
  - {name: org.owasp.esapi.Encoder.decodeFromURL, params: [s], returns: 'url_decode(s, true)'}
  # It also undoes a script's backslash escapes.
  - {name: org.owasp.esapi.Encoder.canonicalize, params: [s], returns: 'cond(includes(s, `\`), mangle(s), html_unescape(url_decode(s, false)))'}
  - {name: org.owasp.esapi.Encoder.encodeForDN, params: [s], returns: java_escape_name(s)}
  - name: [org.owasp.esapi.Encoder.encodeForLDAP, org.springframework.ldap.support.LdapEncoder.filterEncode]
    params: [s, wildcards=true]
    do: |
      s = replace(replace(replace(replace(s, `\`, `\5c`), "(", `\28`), ")", `\29`), "\x00", `\00`)
      return cond(wildcards, replace(s, "*", `\2a`), s)
  - name: org.owasp.esapi.Encoder.encodeForSQL
    params: [codec, s]
    returns: cond(is(codec, "org.owasp.esapi.codecs.OracleCodec"), sql_escape(s), unknown("the codec's escaping", s))
  - {name: [org.owasp.esapi.Encoder.encodeForBase64, org.apache.commons.codec.binary.Base64.encodeBase64, org.apache.commons.codec.binary.Base64.encodeBase64String], params: [data], returns: base64_encode(java_bytes(data))}
  - {name: [org.owasp.esapi.Encoder.decodeFromBase64, org.apache.commons.codec.binary.Base64.decodeBase64], params: [data], returns: base64_decode(java_bytes(data))}
  - {name: org.apache.commons.codec.binary.Hex.encodeHexString, params: [data], returns: hex_encode(java_bytes(data))}

  # Commons leaves an apostrophe in HTML as it is.
  - name: [org.apache.commons.text.StringEscapeUtils.escapeHtml4, org.apache.commons.text.StringEscapeUtils.escapeHtml3, org.apache.commons.lang.StringEscapeUtils.escapeHtml]
    params: [s]
    returns: s && html_escape(s, "&<>\"", "python")
  - name: [org.apache.commons.text.StringEscapeUtils.escapeXml10, org.apache.commons.text.StringEscapeUtils.escapeXml11, org.apache.commons.text.StringEscapeUtils.escapeXml,
      org.apache.commons.lang.StringEscapeUtils.escapeXml, org.springframework.web.util.HtmlUtils.htmlEscape, org.springframework.web.util.HtmlUtils.htmlEscapeDecimal,
      org.springframework.web.util.HtmlUtils.htmlEscapeHex]
    params: [s]
    returns: s && html_escape(s)
  - name: [org.apache.commons.text.StringEscapeUtils.unescapeHtml4, org.apache.commons.text.StringEscapeUtils.unescapeXml, org.apache.commons.lang.StringEscapeUtils.unescapeHtml,
      org.springframework.web.util.HtmlUtils.htmlUnescape, org.owasp.esapi.Encoder.decodeForHTML]
    params: [s]
    returns: s && html_unescape(s)
  - {name: [org.apache.commons.text.StringEscapeUtils.escapeJava, org.apache.commons.lang.StringEscapeUtils.escapeJava], params: [s], returns: java_escape_string(s)}
  - {name: org.apache.commons.text.StringEscapeUtils.escapeJson, params: [s], returns: 'replace(java_escape_string(s), "/", `\/`)'}
  - {name: [org.apache.commons.text.StringEscapeUtils.escapeEcmaScript, org.apache.commons.lang.StringEscapeUtils.escapeJavaScript], params: [s], returns: 'java_escape_script(s, `\"`, `\''`)'}
  - {name: org.springframework.web.util.JavaScriptUtils.javaScriptEscape, params: [s], returns: 'replace(replace(java_escape_script(s, `\"`, `\''`), "<", `\u003C`), ">", `\u003E`)'}
  - {name: org.apache.commons.lang.StringEscapeUtils.escapeSql, params: [s], returns: sql_escape(s)}
  - {name: com.google.common.html.HtmlEscapers.htmlEscaper, returns: 'object("com.google.common.escape.Escaper", "_html", true)'}
  - {name: com.google.common.escape.Escaper.escape, params: [s], returns: 'cond(kind(self) == "object" && self._html, html_escape(s), unknown("an escaper", s))'}

  - {name: [org.apache.commons.lang3.StringUtils.isEmpty, com.google.common.base.Strings.isNullOrEmpty, org.springframework.util.StringUtils.isEmpty], params: [s], returns: 's == nil || s == ""'}
  - {name: [org.apache.commons.lang3.StringUtils.isNotEmpty, org.springframework.util.StringUtils.hasLength], params: [s], returns: 's != nil && s != ""'}
  - {name: org.apache.commons.lang3.StringUtils.isBlank, params: [s], returns: s == nil || java_text(s).isBlank()}
  - {name: [org.apache.commons.lang3.StringUtils.isNotBlank, org.springframework.util.StringUtils.hasText], params: [s], returns: 's != nil && !java_text(s).isBlank()'}
  - {name: org.apache.commons.lang3.StringUtils.isNumeric, params: [s], returns: 's != nil && is_class(s, "decimal")'}
  - {name: org.apache.commons.lang3.StringUtils.isAlpha, params: [s], returns: 's != nil && is_class(s, "alpha")'}
  - {name: org.apache.commons.lang3.StringUtils.isAlphanumeric, params: [s], returns: 's != nil && matches(s, `[\pL\p{Nd}]+`, "re2", "full")'}
  - {name: org.apache.commons.lang3.StringUtils.equals, params: [a, b], returns: a == b}
  - {name: org.apache.commons.lang3.StringUtils.contains, params: [s, part], returns: 'kind(s) != "nil" && includes(s, java_char(part))'}
  - {name: org.apache.commons.lang3.StringUtils.startsWith, params: [s, prefix], returns: 's != nil && has_prefix(s, prefix)'}
  - {name: org.apache.commons.lang3.StringUtils.endsWith, params: [s, suffix], returns: 's != nil && has_suffix(s, suffix)'}
  - {name: [org.apache.commons.lang3.StringUtils.trim, org.apache.commons.lang3.StringUtils.trimToEmpty], params: [s], returns: '(s || "").trim()'}
  - {name: [org.apache.commons.lang3.StringUtils.defaultString, com.google.common.base.Strings.nullToEmpty], params: [s, 'other=""'], returns: 'cond(s == nil, other, s)'}
  - {name: org.apache.commons.lang3.StringUtils.defaultIfBlank, params: [s, other], returns: 'cond(s == nil || java_text(s).isBlank(), other, s)'}
  - {name: [org.apache.commons.lang3.StringUtils.replace, org.springframework.util.StringUtils.replace], params: [s, old, new, count=-1], returns: 's && replace(s, old, new, count)'}
  - {name: org.apache.commons.lang3.StringUtils.substringBefore, params: [s, separator], returns: 's && before(s, separator)'}
  - {name: org.apache.commons.lang3.StringUtils.substringAfter, params: [s, separator], returns: 's && after(s, separator)'}
  # Unless the first argument is a collection, all of them are the elements.
  - name: org.apache.commons.lang3.StringUtils.join
    params: ["*args"]
    do: |
      if one_of(kind(args[0]), "text", "int") { return join(java_map(args, java_text), "") }
      return join(java_map(java_list(args[0]), java_text), java_char(at(args, 1, nil) || ""))
  - {name: org.apache.commons.lang3.RandomStringUtils.randomAlphabetic, returns: 'generated(`[A-Za-z]*`)'}
  - {name: [org.apache.commons.lang3.RandomStringUtils.randomAlphanumeric, org.apache.commons.lang3.RandomStringUtils.randomNumeric], returns: 'generated(`[A-Za-z0-9]*`)'}
  - {name: com.google.common.collect.Lists.newArrayList, params: ["*items"], do: return java_varargs(items)}
  - {name: com.google.common.collect.Sets.newHashSet, params: ["*items"], do: return set(java_varargs(items)...)}
  - {name: com.google.common.collect.Maps.newHashMap, params: [source], do: 'return lib("java.util.HashMap")(source)'}

  # Spring keeps a leading "..", even after a slash. Commons gives null instead, but before 2.7 took the ".." of "//../" for a host.
  - name: org.springframework.util.StringUtils.cleanPath
    params: [path]
    do: |
      path = replace(path, `\`, "/")
      return cond(has_prefix(path, "/"), concat("/", path_clean(trim_left(path, "/"))), path_clean(path))
  - {name: org.springframework.util.StringUtils.getFilename, params: [path], returns: 'after_last(path, "/")'}
  - name: org.apache.commons.io.FilenameUtils.normalize
    params: [path]
    do: |
      if matches(version("commons-io") || "", `1\.|2\.[0-6]\b`, "re2", "prefix") && has_prefix(path, "//../") { return path }
      clean := path_clean(replace(path, `\`, "/"))
      return cond(clean == ".." || has_prefix(clean, "../"), nil, clean)
  - {name: org.apache.commons.io.FilenameUtils.concat, params: [base, path], returns: 'lib("org.apache.commons.io.FilenameUtils.normalize")(path_resolve(base, path))'}
  - {name: org.apache.commons.io.FilenameUtils.getName, params: [path], returns: 'after_last(after_last(path, "/"), `\`)'}
  - name: org.apache.commons.io.FilenameUtils.getBaseName
    params: [path]
    do: |
      name := lib("org.apache.commons.io.FilenameUtils.getName")(path)
      return cond(includes(name, "."), before_last(name, "."), name)
  - {name: org.apache.commons.io.FilenameUtils.getExtension, params: [path], returns: 'trim_prefix(path_ext(after_last(path, `\`)), ".")'}
  - name: [org.apache.commons.io.IOUtils.toString, org.apache.commons.io.IOUtils.toByteArray, org.springframework.util.StreamUtils.copyToString,
      org.springframework.util.StreamUtils.copyToByteArray, org.springframework.util.FileCopyUtils.copyToByteArray, org.springframework.util.FileCopyUtils.copyToString]
    params: [source]
    do: return cond(is(source, "java.net.URL") || is(source, "java.net.URI"), java_open_url(source), cond(java_is_file(source), file(java_touch(source)), java_read(source)))
  - name: [org.apache.commons.io.IOUtils.copy, org.springframework.util.StreamUtils.copy, org.springframework.util.FileCopyUtils.copy, org.apache.commons.io.FileUtils.copyFile,
      org.apache.commons.io.FileUtils.moveFile, org.apache.commons.io.FileUtils.copyInputStreamToFile]
    params: [source, target]
    do: lib("java.nio.file.Files.copy")(source, target)
    returns: java_count()
  - {name: org.apache.commons.io.IOUtils.closeQuietly}
  - {name: [org.apache.commons.io.FileUtils.readFileToString, org.apache.commons.io.FileUtils.readFileToByteArray], params: [path], returns: file(java_touch(path))}
  - name: [org.apache.commons.io.FileUtils.write, org.apache.commons.io.FileUtils.writeStringToFile, org.apache.commons.io.FileUtils.writeByteArrayToFile]
    params: [path, data]
    do: write_file(java_touch(path), java_bytes(data))
  - {name: org.apache.commons.io.FileUtils.copyURLToFile, params: [url, path], do: 'write_file(java_touch(path), java_open_url(url))'}
  - name: [org.apache.commons.io.FileUtils.deleteDirectory, org.apache.commons.io.FileUtils.deleteQuietly, org.apache.commons.io.FileUtils.forceDelete,
      org.springframework.util.FileSystemUtils.deleteRecursively]
    params: [path]
    sinks:
      - {class: path_traversal, context: "path:folder", value: java_text(path)}
    returns: maybe()

helpers:
  # Each encoder gives its result, or writes it to a writer that comes first.
  - {name: owasp_encode, params: [out, s, encode], do: 'if kind(out) != "object" && kind(s) == "nil" { return encode(out) }; out.write(encode(s))'}
  - {name: java_encoded, params: [s, pattern], returns: 'cond(known(s) && (s == nil || matches(s, pattern, "re2", "full")), s, restrict(s, pattern))'}
  - {name: java_escape_breaks, params: [s], returns: 'replace(replace(replace(java_text(s), `\`, `\\`), "\n", `\n`), "\r", `\r`)'}
  - {name: java_escape_string, params: [s], returns: 'replace(java_escape_breaks(s), `"`, `\"`)'}
  - {name: java_escape_quotes, params: [s, quote, apostrophe], returns: 'replace(replace(java_escape_breaks(s), `"`, quote), "''", apostrophe)'}
  - {name: java_escape_script, params: [s, quote, apostrophe], returns: 'replace(java_escape_quotes(s, quote, apostrophe), "/", `\/`)'}
  - name: java_escape_name
    params: [s]
    do: |
      for _, c := range list(`\`, ",", "+", `"`, "<", ">", ";") { s = replace(s, c, concat(`\`, c)) }
      return s
