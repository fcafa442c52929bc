language: java
library: the helpers of Apache Commons and Spring that take null for an empty text, array or collection
reference: https://commons.apache.org/proper/commons-lang/apidocs/org/apache/commons/lang3/StringUtils.html

aliases:
  org.apache.commons.lang.ArrayUtils: org.apache.commons.lang3.ArrayUtils
  org.apache.commons.collections.CollectionUtils: org.apache.commons.collections4.CollectionUtils

values:
  - {name: org.apache.commons.lang3.StringUtils.EMPTY, value: '""'}
  - {name: org.apache.commons.lang3.StringUtils.SPACE, value: '" "'}

functions:
  - {name: org.apache.commons.lang3.StringUtils.length, params: [s], returns: 'cond(s == nil, 0, length(s))'}
  - {name: org.apache.commons.lang3.StringUtils.lowerCase, params: [s], returns: s && lower(s)}
  - {name: org.apache.commons.lang3.StringUtils.upperCase, params: [s], returns: s && upper(s)}
  - {name: org.apache.commons.lang3.StringUtils.defaultIfEmpty, params: [s, other], returns: 'cond(s == nil || s == "", other, s)'}
  - {name: org.apache.commons.lang3.StringUtils.equalsIgnoreCase, params: [a, b], returns: 'cond(a == nil || b == nil, a == b, equal_fold(a, b))'}
  - {name: org.apache.commons.lang3.StringUtils.equalsAny, params: [s, "*others"], returns: 'contains(java_varargs(others), s)'}
  - name: org.apache.commons.lang3.StringUtils.equalsAnyIgnoreCase
    params: [s, "*others"]
    do: 'return java_any_text(s, others, func(other) { return equal_fold(s, other) })'
  - name: org.apache.commons.lang3.StringUtils.startsWithAny
    params: [s, "*prefixes"]
    do: 'return java_any_text(s, prefixes, func(prefix) { return has_prefix(s, prefix) })'
  - name: org.apache.commons.lang3.StringUtils.endsWithAny
    params: [s, "*suffixes"]
    do: 'return java_any_text(s, suffixes, func(suffix) { return has_suffix(s, suffix) })'
  # One text stands for its characters, but each of several is searched for whole.
  - name: org.apache.commons.lang3.StringUtils.containsAny
    params: [s, "*parts"]
    do: |
      if len(parts) == 1 && kind(parts[0]) != "list" { return s != nil && includes_any(s, parts[0]) }
      return java_any_text(s, parts, func(part) { return includes(s, part) })
  - {name: org.apache.commons.lang3.StringUtils.containsIgnoreCase, params: [s, part], returns: 's != nil && includes(lower(s), lower(part))'}
  - {name: org.apache.commons.lang3.StringUtils.startsWithIgnoreCase, params: [s, prefix], returns: 's != nil && has_prefix(lower(s), lower(prefix))'}
  - {name: org.apache.commons.lang3.StringUtils.endsWithIgnoreCase, params: [s, suffix], returns: 's != nil && has_suffix(lower(s), lower(suffix))'}
  - {name: org.apache.commons.lang3.StringUtils.indexOf, params: [s, part, from], returns: 'cond(s == nil, -1, java_text(s).indexOf(part, from))'}
  - {name: org.apache.commons.lang3.StringUtils.substring, params: [s, from, to], returns: 's && slice(s, from, to)'}
  - name: org.apache.commons.lang3.StringUtils.substringAfterLast
    params: [s, separator]
    returns: s && cond(includes(s, java_char(separator)), after_last(s, java_char(separator)), "")
  - name: org.apache.commons.lang3.StringUtils.substringBeforeLast
    params: [s, separator]
    returns: s && cond(includes(s, separator), before_last(s, separator), s)
  - {name: org.apache.commons.lang3.StringUtils.remove, params: [s, part], returns: 's && replace(s, part, "")'}
  - {name: org.apache.commons.lang3.StringUtils.removeStart, params: [s, prefix], returns: 's && trim_prefix(s, prefix)'}
  - {name: org.apache.commons.lang3.StringUtils.removeEnd, params: [s, suffix], returns: 's && trim_suffix(s, suffix)'}

  - {name: org.apache.commons.lang3.ArrayUtils.contains, params: [items, x], returns: 'items != nil && contains(items, x)'}
  - name: [org.apache.commons.lang3.ArrayUtils.isEmpty, org.apache.commons.collections4.CollectionUtils.isEmpty, org.springframework.util.CollectionUtils.isEmpty]
    params: [items]
    returns: items == nil || len(items) == 0
  - name: [org.apache.commons.lang3.ArrayUtils.isNotEmpty, org.apache.commons.collections4.CollectionUtils.isNotEmpty]
    params: [items]
    returns: items != nil && len(items) > 0

helpers:
  - name: java_any_text
    params: [s, others, test]
    do: |
      if s == nil { return false }
      for _, other := range java_varargs(others) {
        if test(other) { return true }
      }
      return false
