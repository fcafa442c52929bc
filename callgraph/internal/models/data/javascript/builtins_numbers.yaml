language: javascript
library: Number, Boolean, Math and Date
reference: https://tc39.es/ecma262/#sec-numbers-and-dates

aliases:
  js.Number.prototype: js.Number
  js.Number.parseInt: js.parseInt
  js.Number.parseFloat: js.parseFloat

types:
  - {name: [js.Number, js.Date], extends: [js.Object.prototype]}
  # The number of a text that is not numeric, so that a test of the number tells of the text.
  - {name: js.@NaN, extends: [js.Number]}

values:
  - {name: js.Number.MAX_SAFE_INTEGER, value: "9007199254740991"}
  - {name: js.Number.MIN_SAFE_INTEGER, value: "-9007199254740991"}
  - name: [js.NaN, js.Infinity, js.Number.NaN, js.Number.MAX_VALUE, js.Number.MIN_VALUE, js.Number.EPSILON, js.Number.POSITIVE_INFINITY, js.Number.NEGATIVE_INFINITY]
    value: to_float(number())
  - {name: js.Math.PI, value: "3.141592653589793"}
  - {name: js.Math.E, value: "2.718281828459045"}

functions:
  - name: js.Number
    params: [x=0]
    do: return js_number(x)
  - name: js.parseFloat
    params: [x]
    returns: cond(js_is_number(x), x, to_float(js_leading_number(x)))
  - name: js.parseInt
    params: [x, base=10]
    returns: cond(kind(x) == "int", x, to_int(js_leading_number(x), base))
  - {name: js.BigInt, params: [x], returns: to_int(x)}
  - {name: js.Boolean, params: [x], do: return js_truthy(x)}
  - {name: js.isNaN, params: [x], returns: "!js_is_numeric(x)"}
  - {name: js.isFinite, params: [x], returns: js_is_numeric(x)}
  - {name: js.Number.isNaN, params: [x], returns: js_is_number(x) && !js_is_numeric(x)}
  - {name: js.Number.isFinite, params: [x], returns: js_is_number(x) && js_is_numeric(x)}
  - name: [js.Number.isInteger, js.Number.isSafeInteger]
    params: [x]
    returns: cond(known(x), kind(x) == "int", js_is_number(x) && js_is_numeric(x) && maybe())
  - name: js.Number.toString
    params: [base=10]
    returns: cond(base == 10, text(self), cond(base == 16 && kind(self) == "int", hex_encode(self), restrict(self, `-?[0-9a-z.]+`)))
  - name: [js.Number.toFixed, js.Number.toPrecision, js.Number.toExponential, js.Number.toLocaleString]
    returns: format_number(self)
  - {name: js.@NaN.@truth, returns: "false"}
  - {name: js.Number.valueOf, returns: self}

  - {name: js.Math.random, returns: 'random_draw(false, to_float(generated(`0\.\d+`)))'}
  - name: [js.Math.floor, js.Math.ceil, js.Math.round, js.Math.trunc]
    params: [x]
    returns: cond(kind(x) == "int", x, to_int(number(x)))
  - {name: js.Math.abs, params: [x], returns: abs(js_number(x))}
  - {name: js.Math.pow, params: [a, b], returns: "pow(js_number(a), js_number(b))"}
  - name: js.Math.min
    params: [least, "*others"]
    do: |
      for _, x := range others { least = min(js_number(least), js_number(x)) }
      return js_number(least)
  - name: js.Math.max
    params: [greatest, "*others"]
    do: |
      for _, x := range others { greatest = max(js_number(greatest), js_number(x)) }
      return js_number(greatest)
  - name: js.Math.*
    params: ["*args"]
    returns: to_float(number(contents(args)))

  - name: js.Date
    params: ["*args"]
    do: self._time = cond(len(args) == 0, js_int(), to_int(number(contents(args))))
  - name: [js.Date.now, js.performance.now, perf_hooks.performance.now]
    returns: js_int()
  - name: [js.Date.parse, js.Date.UTC]
    params: ["*args"]
    returns: to_int(number(contents(args)))
  - name: [js.Date.toISOString, js.Date.toJSON]
    returns: restrict(self._time, `\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z`)
  - name: [js.Date.@text, js.Date.toString, js.Date.toUTCString, js.Date.toGMTString, js.Date.toDateString, js.Date.toTimeString]
    returns: restrict(self._time, `\w[\w ,:+()-]+`)
  - name: [js.Date.toLocaleString, js.Date.toLocaleDateString, js.Date.toLocaleTimeString]
    returns: restrict(self._time, `\w+([ ,:/.-] ?\w+)*`)
  - name: [js.Date.getTime, js.Date.valueOf]
    returns: self._time
  # The rest read or set one part of the date.
  - name: js.Date.*
    params: ["*args"]
    returns: to_int(number(self._time, contents(args)))

helpers:
  - name: js_int
    returns: to_int(generated(`\d+`))
  - name: js_random
    params: [pattern]
    returns: generated(pattern || `\w+`)
  - name: js_is_number
    params: [x]
    returns: cond(kind(x) == "data", is_kind(x, "int") || is_kind(x, "float"), kind(x) == "int" || kind(x) == "float")
  - name: js_number
    params: [x]
    do: |
      switch kind(x) {
      case "int", "float": return x
      case "bool": return cond(x, 1, 0)
      case "text", "data":
        if !js_is_numeric(x) { return typed(to_float(x), "js.@NaN") }
        return cond(known(x) && is_int(x), to_int(x), to_float(x))
      }
      return to_float(number(contents(x)))
  # The parsers ignore what follows a number, so their success says little of the text.
  - name: js_leading_number
    params: [x]
    returns: cond(known(x) && kind(x) == "text" && is_int(x), x, number(contents(x)))
  - name: js_is_numeric
    params: [x]
    do: |
      switch kind(x) {
      case "text", "data":
        return matches(js_text(x), `\s*([+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|[+-]?Infinity|0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+)?\s*`, "javascript", "full")
      }
      return !is(x, "js.@NaN") && (known(x) && x != nil || maybe())
