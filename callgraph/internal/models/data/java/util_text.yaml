language: java
library: regular expressions, encodings, hashes, UUIDs and time
reference: https://docs.oracle.com/en/java/javase/21/docs/api/java.base/java/util/regex/Pattern.html

aliases:
  java.util.regex.MatchResult: java.util.regex.Matcher
  java.time.LocalDate: java.time.Instant
  java.time.LocalTime: java.time.Instant
  java.time.LocalDateTime: java.time.Instant
  java.time.ZonedDateTime: java.time.Instant
  java.time.OffsetDateTime: java.time.Instant
  java.time.YearMonth: java.time.Instant
  java.time.Duration: java.time.Instant
  java.util.GregorianCalendar: java.util.Calendar
  java.sql.Timestamp: java.util.Date
  java.sql.Date: java.util.Date
  java.text.SimpleDateFormat: java.time.format.DateTimeFormatter
  java.text.DateFormat: java.time.format.DateTimeFormatter

types:
  # A pattern's source has its flags written inline.
  - {name: [java.util.regex.Pattern, java.util.regex.Matcher, java.util.Base64.Encoder, java.util.Base64.Decoder, java.util.HexFormat]}
  # These values are their text.
  - {name: [java.util.UUID, java.time.Instant, java.time.format.DateTimeFormatter]}
  - {name: java.util.Calendar}
  - {name: java.util.Date, extends: [java.time.Instant]}

values:
  - name: [java.util.Calendar.YEAR, java.util.Calendar.MONTH, java.util.Calendar.DATE, java.util.Calendar.DAY_OF_MONTH, java.util.Calendar.DAY_OF_WEEK,
      java.util.Calendar.DAY_OF_YEAR, java.util.Calendar.HOUR, java.util.Calendar.HOUR_OF_DAY, java.util.Calendar.MINUTE, java.util.Calendar.SECOND, java.util.Calendar.MILLISECOND]
    value: java_count()
  - {name: java.util.regex.Pattern.UNIX_LINES, value: "1"}
  - {name: java.util.regex.Pattern.CASE_INSENSITIVE, value: "2"}
  - {name: java.util.regex.Pattern.COMMENTS, value: "4"}
  - {name: java.util.regex.Pattern.MULTILINE, value: "8"}
  - {name: java.util.regex.Pattern.LITERAL, value: "16"}
  - {name: java.util.regex.Pattern.DOTALL, value: "32"}
  - {name: java.util.regex.Pattern.UNICODE_CASE, value: "64"}
  - {name: java.util.regex.Pattern.UNICODE_CHARACTER_CLASS, value: "256"}

functions:
  - name: java.util.regex.Pattern.compile
    params: [pattern, flags=0]
    do: |
      inline, source := "", cond(flags & 16 != 0, regex_quote(pattern), pattern)
      for bit, letter := range dict(1, "d", 2, "i", 4, "x", 8, "m", 32, "s", 64, "u", 256, "U") {
        if flags & bit != 0 { inline += letter }
      }
      source = cond(inline == "", source, concat("(?", inline, ")", source))
      event("regex_compile", source, "java")
      return object("java.util.regex.Pattern", "given", pattern, "source", source)
  - {name: java.util.regex.Pattern.matches, params: [pattern, s], returns: 'java_matches(java_text(s), pattern, "full")'}
  - {name: java.util.regex.Pattern.quote, params: [s], returns: regex_quote(s)}
  - {name: [java.util.regex.Pattern.pattern, java.util.regex.Pattern.toString], returns: self.given}
  - {name: java.util.regex.Pattern.matcher, params: [s], returns: 'object("java.util.regex.Matcher", "source", self.source, "input", java_text(s), "mode", "search")'}
  - {name: [java.util.regex.Pattern.split, java.util.regex.Pattern.splitAsStream], params: [s, limit=0], returns: 'java_split(s, self.source, limit)'}
  - {name: java.util.regex.Pattern.asPredicate, do: 'return func(s) { return java_matches(s, self.source, "search") }'}
  - {name: java.util.regex.Pattern.asMatchPredicate, do: 'return func(s) { return java_matches(s, self.source, "full") }'}
  - {name: java.util.regex.Matcher.matches, do: 'return java_match(self, self.input, "full")'}
  - {name: java.util.regex.Matcher.lookingAt, do: 'return java_match(self, self.input, "prefix")'}
  # After the first match, the search goes on in some later part of the text.
  - name: java.util.regex.Matcher.find
    params: [from]
    do: return java_match(self, cond(self.searched == nil && from == nil, self.input, slice(self.input, java_count(), nil)), "search")
  - {name: java.util.regex.Matcher.group, params: [group=0], returns: 'regex_group(self.searched, self.source, "java", self.mode, group)'}
  - {name: [java.util.regex.Matcher.start, java.util.regex.Matcher.end, java.util.regex.Matcher.groupCount], returns: 'java_count(self.input, java_count())'}
  - {name: java.util.regex.Matcher.reset, params: [s], do: 'self.searched = nil; if s != nil { self.input = java_text(s) }', returns: self}
  - {name: java.util.regex.Matcher.results, do: 'java_searches(self.input, self.source); self.searched = slice(self.input, java_count(), nil); return many(self)'}
  - name: java.util.regex.Matcher.replaceAll
    params: [new]
    do: |
      java_searches(self.input, self.source)
      if kind(new) == "function" { return unknown("a replacement made by a function", self.input, new(element(self.results()))) }
      return regex_replace(self.input, self.source, "java", new)
  - {name: java.util.regex.Matcher.replaceFirst, params: [new], do: 'java_searches(self.input, self.source)', returns: 'regex_replace(self.input, self.source, "java", new, 1)'}
  - {name: java.util.regex.Matcher.quoteReplacement, params: [s], returns: 'replace(replace(s, `\`, `\\`), "$", `\$`)'}
  - name: [java.util.regex.Matcher.appendReplacement, java.util.regex.Matcher.appendTail]
    params: [builder, 'new=""']
    do: builder.append(unknown("a replacement made match by match", self.input, new))

  - {name: [java.util.Base64.getEncoder, java.util.Base64.getMimeEncoder], returns: 'object("java.util.Base64.Encoder", "url", false, "raw", false)'}
  - {name: java.util.Base64.getUrlEncoder, returns: 'object("java.util.Base64.Encoder", "url", true, "raw", false)'}
  - {name: java.util.Base64.Encoder.withoutPadding, returns: 'object("java.util.Base64.Encoder", "url", self.url, "raw", true)'}
  - {name: [java.util.Base64.Encoder.encode, java.util.Base64.Encoder.encodeToString], params: [data], returns: 'base64_encode(java_bytes(data), self.url, self.raw)'}
  - {name: [java.util.Base64.getDecoder, java.util.Base64.getMimeDecoder], returns: 'object("java.util.Base64.Decoder", "url", false)'}
  - {name: java.util.Base64.getUrlDecoder, returns: 'object("java.util.Base64.Decoder", "url", true)'}
  - {name: java.util.Base64.Decoder.decode, params: [data], returns: 'base64_decode(java_bytes(data), self.url)'}
  - {name: java.util.Base64.Decoder.wrap, params: [source], do: return java_stream(self.decode(java_read(source)))}
  - {name: java.util.HexFormat.of, returns: 'object("java.util.HexFormat")'}
  - {name: java.util.HexFormat.formatHex, params: [data], returns: hex_encode(java_bytes(data))}
  - {name: java.util.HexFormat.parseHex, params: [s], returns: hex_decode(s)}
  - {name: java.net.URLEncoder.encode, params: [s], returns: 'replace(url_encode(s, "*", true), "~", "%7E")'}
  - {name: java.net.URLDecoder.decode, params: [s], returns: 'url_decode(s, true)'}

  - {name: java.util.UUID.randomUUID, returns: 'typed(random_draw(true, generated(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), 16), "java.util.UUID")'}
  - name: java.util.UUID.fromString
    params: [s]
    do: |
      if !matches(s, `\+?[\p{Nd}a-fA-F\x{ff21}-\x{ff26}\x{ff41}-\x{ff46}]+(-\+?[\p{Nd}a-fA-F\x{ff21}-\x{ff26}\x{ff41}-\x{ff46}]+){4}`, "re2", "full") {
        java_throw("java.lang.IllegalArgumentException", concat("Invalid UUID string: ", s))
      }
      return lib("java.util.UUID.nameUUIDFromBytes")(s)
  - {name: java.util.UUID.nameUUIDFromBytes, params: [s], returns: 'typed(restrict(java_bytes(s), `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`), "java.util.UUID")'}

  - {name: [java.time.Instant.now], returns: java_time(generated())}
  - name: [java.util.Date, java.time.Instant.parse, java.time.Instant.of, java.time.Instant.from, java.time.Instant.valueOf, java.time.Instant.ofEpochMilli,
      java.time.Instant.ofEpochSecond, java.time.Instant.ofMillis, java.time.Instant.ofSeconds, java.time.Instant.ofMinutes, java.time.Instant.ofHours,
      java.time.Instant.ofDays, java.time.Instant.between, java.time.format.DateTimeFormatter.parse]
    params: ["*args"]
    returns: java_time(bundle(generated(), contents(args)))
  - {name: java.time.Instant.toString, returns: 'typed(self, "")'}
  - {name: java.time.Instant.format, params: [formatter], returns: 'java_format_time(formatter, self)'}
  - name: [java.time.Instant.isBefore, java.time.Instant.isAfter, java.time.Instant.isEqual, java.time.Instant.before, java.time.Instant.after, java.time.Instant.equals]
    params: [other]
    returns: check(self, other)
  - name: [java.time.Instant.getTime, java.time.Instant.toEpochMilli, java.time.Instant.getEpochSecond, java.time.Instant.toMillis, java.time.Instant.getSeconds,
      java.time.Instant.getYear, java.time.Instant.getMonthValue, java.time.Instant.getDayOfMonth, java.time.Instant.getHour, java.time.Instant.compareTo]
    returns: java_count(self)
  - name: [java.time.Instant.plus, java.time.Instant.plusDays, java.time.Instant.plusHours, java.time.Instant.plusMinutes, java.time.Instant.plusSeconds,
      java.time.Instant.plusMonths, java.time.Instant.minus, java.time.Instant.minusDays, java.time.Instant.minusHours, java.time.Instant.minusMinutes,
      java.time.Instant.minusSeconds, java.time.Instant.minusMonths, java.time.Instant.toInstant, java.time.Instant.toLocalDate, java.time.Instant.atStartOfDay]
    params: ["*args"]
    returns: java_time(bundle(self, contents(args)))
  - {name: [java.util.Calendar, java.util.Calendar.getInstance], returns: 'object("java.util.Calendar", "time", generated())'}
  - name: [java.util.Calendar.set, java.util.Calendar.add, java.util.Calendar.roll, java.util.Calendar.setTime, java.util.Calendar.setTimeInMillis]
    params: ["*args"]
    do: self.time = number(self.time, contents(args))
  - {name: [java.util.Calendar.setTimeZone, java.util.Calendar.setLenient, java.util.Calendar.clear]}
  - {name: [java.util.Calendar.getTime, java.util.Calendar.toInstant], returns: java_time(self.time)}
  - {name: [java.util.Calendar.get, java.util.Calendar.getTimeInMillis, java.util.Calendar.getActualMaximum], returns: 'java_count(self.time, java_count())'}
  - {name: [java.time.format.DateTimeFormatter, java.time.format.DateTimeFormatter.ofPattern], params: [pattern], returns: 'object("java.time.format.DateTimeFormatter", "pattern", pattern)'}
  - {name: java.time.format.DateTimeFormatter.format, params: [time], returns: 'java_format_time(self, time)'}

helpers:
  - name: java_match
    params: [matcher, s, mode]
    do: |
      matcher.searched, matcher.mode = s, mode
      return java_matches(s, matcher.source, mode)
  - name: java_matches
    params: [s, pattern, mode]
    do: event("regex_match", pattern, "java", mode, s)
    returns: matches(s, pattern, "java", mode)
  - {name: java_searches, params: [s, pattern], do: 'event("regex_match", pattern, "java", "search", s)'}
  - {name: java_time, params: [from], returns: 'typed(restrict(from, `[-+:.\w ]+`), "java.time.Instant")'}
  # A pattern's punctuation and quoted text are printed as they are.
  - name: java_format_time
    params: [formatter, time]
    do: |
      pattern := cond(kind(formatter) == "object", formatter.pattern, "")
      if !known(pattern) { return mangle(pattern) }
      return restrict(time, concat(`[-+:\w `, regex_quote(regex_replace(pattern, `[-\w' ]`, "re2", "")), `]+`))
