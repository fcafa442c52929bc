language: java
library: Object, lambdas, numbers, Math and System
reference: https://docs.oracle.com/en/java/javase/21/docs/api/java.base/java/lang/package-summary.html

aliases:
  java.lang.StrictMath: java.lang.Math
  java.math.BigInteger: java.math.BigDecimal

types:
  - {name: [java.lang.Object, java.lang.Record, java.io.Serializable, java.lang.Cloneable, java.lang.AutoCloseable, java.io.Closeable], sealed: true}
  - {name: java.lang.Number}
  - {name: [java.lang.Integer, java.lang.Long, java.lang.Short, java.lang.Byte, java.lang.Double, java.lang.Float, java.math.BigDecimal], extends: [java.lang.Number]}

values:
  - {name: java.lang.Integer.MAX_VALUE, value: "2147483647"}
  - {name: java.lang.Integer.MIN_VALUE, value: "-2147483648"}
  - {name: java.lang.Short.MAX_VALUE, value: "32767"}
  - {name: java.lang.Short.MIN_VALUE, value: "-32768"}
  - {name: java.lang.Byte.MAX_VALUE, value: "127"}
  - {name: java.lang.Byte.MIN_VALUE, value: "-128"}
  - {name: java.lang.Long.MAX_VALUE, value: "9223372036854775807"}
  - {name: java.lang.Long.MIN_VALUE, value: "-9223372036854775807 - 1"}
  - {name: java.lang.Boolean.TRUE, value: "true"}
  - {name: java.lang.Boolean.FALSE, value: "false"}
  - {name: java.math.BigDecimal.ZERO, value: "0"}
  - {name: java.math.BigDecimal.ONE, value: "1"}
  - {name: java.math.BigDecimal.TEN, value: "10"}
  - {name: java.lang.Math.PI, value: "3.141592653589793"}
  - {name: [java.lang.System.out, java.lang.System.err], value: 'java_output(func(line) { sink("log_injection", "log", line) })'}
  - {name: java.lang.System.in, value: 'java_stream(operator("standard input"))'}

startup: java_system_properties()

functions:
  - {name: [java.lang.Object, java.lang.Record], do: return}
  - {name: java.lang.Object.equals, params: [other], do: return self == other}
  - {name: java.lang.Object.hashCode, do: return java_count(contents(self))}
  - {name: java.lang.Object.getClass, do: return class_of(self)}
  - {name: java.lang.Object.clone, do: return copy(self)}
  - {name: [java.lang.Object.wait, java.lang.Object.notify, java.lang.Object.notifyAll, java.lang.System.gc]}

  # A lambda stands for any interface with one method, whatever that is called.
  - {name: java.lang.@function.*, params: ["*args"], do: 'return apply(self, args)'}
  - {name: java.lang.@function.toString, returns: 'generated(`[\w.$/@]+`)'}
  - {name: java.lang.@function.equals, params: [other], do: return self == other}
  - {name: java.lang.@function.andThen, params: [next], do: 'return func(args ...any) { first := apply(self, args); return cond(first == nil, apply(next, args), next(first)) }'}
  - {name: java.lang.@function.compose, params: [first], do: 'return func(x) { return self(first(x)) }'}
  - {name: java.lang.@function.negate, do: 'return func(args ...any) { return !apply(self, args) }'}
  - {name: java.lang.@function.and, params: [other], do: 'return func(args ...any) { return apply(self, args) && apply(other, args) }'}
  - {name: java.lang.@function.or, params: [other], do: 'return func(args ...any) { return apply(self, args) || apply(other, args) }'}
  - {name: java.lang.@function.reversed, do: 'return func(a, b) { return self(b, a) }'}
  - name: [java.lang.@function.thenComparing, java.lang.@function.thenComparingInt, java.lang.@function.thenComparingLong]
    params: [next]
    do: return func(a, b) { return java_count(self(a, b), contents(next(a, b))) }
  - {name: [java.util.function.Function.identity, java.util.function.UnaryOperator.identity], do: 'return func(x) { return x }'}
  - {name: java.util.function.Predicate.not, params: [test], do: 'return func(x) { return !test(x) }'}
  - name: [java.util.Comparator.comparing, java.util.Comparator.comparingInt, java.util.Comparator.comparingLong, java.util.Comparator.comparingDouble]
    params: [key]
    do: return func(a, b) { return java_count(contents(key(a)), contents(key(b))) }
  - {name: [java.util.Comparator.naturalOrder, java.util.Comparator.reverseOrder, java.util.Collections.reverseOrder], do: 'return func(a, b) { return java_count(contents(a), contents(b)) }'}

  - name: [java.lang.Integer, java.lang.Integer.parseInt, java.lang.Integer.valueOf, java.lang.Integer.parseUnsignedInt, java.lang.Long, java.lang.Long.parseLong,
      java.lang.Long.valueOf, java.lang.Long.parseUnsignedLong, java.lang.Short.parseShort, java.lang.Short.valueOf, java.lang.Byte.parseByte, java.lang.Byte.valueOf]
    params: [x, radix=10]
    do: |
      if kind(x) == "int" { return x }
      if x != nil && is_int(x, radix, "go") { return to_int(x, radix) }
      // The digits of every script are accepted too.
      if x != nil && matches(x, `[-+]?\p{Nd}*[^\P{Nd}0-9]\p{Nd}*`, "re2", "full") { return java_count(x) }
      java_throw("java.lang.NumberFormatException", concat(`For input string: "`, java_text(x), `"`))
  - {name: [java.lang.Integer.decode, java.lang.Long.decode], params: [x], returns: java_count(x)}
  - name: [java.lang.Double, java.lang.Double.parseDouble, java.lang.Double.valueOf, java.lang.Float, java.lang.Float.parseFloat, java.lang.Float.valueOf]
    params: [x]
    do: |
      if kind(x) == "int" || kind(x) == "float" { return to_float(x) }
      if matches(x, `[\x00- ]*[-+]?(NaN|Infinity|((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|0[xX][\da-fA-F.]+[pP][-+]?\d+)[fFdD]?)[\x00- ]*`, "re2", "full") { return to_float(x) }
      java_throw("java.lang.NumberFormatException", concat(`For input string: "`, x, `"`))
  - name: [java.math.BigDecimal, java.math.BigDecimal.valueOf]
    params: [x, more]
    do: |
      if more != nil { return number(x, contents(more)) }
      if kind(x) == "int" || kind(x) == "float" { return x }
      if matches(x, `[-+]?[\p{Nd}.]+([eE][-+]?\p{Nd}+)?`, "re2", "full") { return to_float(x) }
      java_throw("java.lang.NumberFormatException", x)
  - {name: [java.lang.Boolean.parseBoolean, java.lang.Boolean.valueOf], params: [x], returns: 'cond(kind(x) == "bool", x, x != nil && equal_fold(x, "true"))'}
  - {name: java.lang.Boolean.toString, params: [x], returns: 'cond(x, "true", "false")'}
  - {name: [java.lang.Boolean.getBoolean], params: [name], returns: 'operator("property", name) == "true"'}
  - {name: [java.lang.Integer.getInteger, java.lang.Long.getLong], params: [name], returns: 'to_int(operator("property", name))'}
  - {name: [java.lang.Number.toString, java.lang.Number.toPlainString], params: [radix], returns: 'cond(radix == nil, text(self), format_number(self))'}
  - name: [java.lang.Number.toHexString, java.lang.Number.toOctalString, java.lang.Number.toBinaryString, java.lang.Number.toUnsignedString]
    returns: format_number(self)
  - {name: [java.lang.Number.longValue, java.lang.Number.longValueExact, java.lang.Number.intValueExact], returns: 'cond(kind(self) == "int", self, to_int(self))'}
  - {name: java.lang.Number.intValue, do: 'event("narrow", self.longValue(), -32)', returns: 'wrap(self.longValue(), -32)'}
  - {name: [java.lang.Number.doubleValue, java.lang.Number.floatValue], returns: to_float(self)}
  - {name: [java.lang.Number.booleanValue, java.lang.Number.stripTrailingZeros], returns: self}
  - {name: java.lang.Number.equals, params: [other], returns: self == other}
  - {name: [java.lang.Number.compareTo, java.lang.Number.compare], params: [other], returns: 'java_compare(self, other)'}
  - {name: java.lang.Number.signum, returns: 'java_compare(self, 0)'}
  - {name: [java.lang.Number.isNaN, java.lang.Number.isInfinite, java.lang.Number.isFinite], returns: check(self)}
  - {name: [java.lang.Number.add, java.lang.Number.sum], params: [other], returns: 'plus(self, other)'}
  - {name: java.lang.Number.subtract, params: [other], returns: 'sub(self, other)'}
  - {name: java.lang.Number.multiply, params: [other], returns: 'mul(self, other)'}
  - {name: java.lang.Number.negate, returns: neg(self)}
  - {name: java.lang.Number.abs, returns: abs(self)}
  - {name: java.lang.Number.min, params: [other], returns: 'min(self, other)'}
  - {name: java.lang.Number.max, params: [other], returns: 'max(self, other)'}
  - name: [java.lang.Number.divide, java.lang.Number.setScale, java.lang.Number.hashCode, java.lang.Number.shortValue, java.lang.Number.byteValue]
    params: ["*args"]
    returns: number(self, contents(args))

  - {name: java.lang.Math.min, params: [a, b], returns: 'min(a, b)'}
  - {name: java.lang.Math.max, params: [a, b], returns: 'max(a, b)'}
  - {name: java.lang.Math.clamp, params: [x, low, high], returns: 'min(max(x, low), high)'}
  # The least int is its own absolute value.
  - {name: java.lang.Math.abs, params: [x], returns: 'cond(x == -2147483648, x, abs(x))'}
  - {name: java.lang.Math.addExact, params: [a, b], returns: 'plus(a, b)'}
  - {name: java.lang.Math.subtractExact, params: [a, b], returns: 'sub(a, b)'}
  - {name: java.lang.Math.multiplyExact, params: [a, b], returns: 'mul(a, b)'}
  - {name: java.lang.Math.toIntExact, params: [x], returns: x}
  - {name: java.lang.Math.floorDiv, params: [a, b], returns: 'floordiv(a, b)'}
  - {name: java.lang.Math.floorMod, params: [a, b], returns: 'mod(plus(mod(a, b), b), b)'}
  - {name: java.lang.Math.pow, params: [a, b], returns: 'pow(a, b)'}
  - {name: java.lang.Math.round, params: [x], returns: java_count(x)}
  - {name: java.lang.Math.*, params: ["*args"], returns: number(contents(args))}

  - {name: [java.lang.System.currentTimeMillis, java.lang.System.nanoTime, java.lang.System.identityHashCode], returns: java_count()}
  - {name: java.lang.System.lineSeparator, returns: '"\n"'}
  - {name: java.lang.System.exit, do: exit()}
  - name: java.lang.System.getenv
    params: [name]
    returns: cond(name == nil, dict(operator("environment"), operator("environment")), oneof(operator("environment", name), nil))
  - name: java.lang.System.getProperty
    params: [name, fallback]
    do: |
      if known(name) && has(java_separators(), name) { return java_separators()[name] }
      return at(java_system_properties(), name, oneof(operator("property", name), fallback))
  - {name: java.lang.System.setProperty, params: [name, value], do: 'put(java_system_properties(), name, value)'}
  - {name: java.lang.System.getProperties, do: return java_system_properties()}
  - name: java.lang.System.arraycopy
    params: [source, from, target, to, count]
    do: |
      if kind(source) != "list" || java_is_filled(source) { java_fill(target, mangle(java_bytes(target), java_bytes(source))); return }
      for i := 0; i < count; i++ { put(target, to + i, at(source, from + i, nil)) }

  - {name: java.util.Objects.equals, params: [a, b], do: 'return java_equal(a, b)'}
  - {name: java.util.Objects.isNull, params: [x], do: return x == nil}
  - {name: java.util.Objects.nonNull, params: [x], do: return x != nil}
  - {name: java.util.Objects.toString, params: [x, 'fallback="null"'], do: 'return cond(x == nil, fallback, java_text(x))'}
  - {name: [java.util.Objects.hash, java.util.Objects.hashCode, java.util.Arrays.hashCode], params: ["*args"], do: return java_count(contents(args))}
  - name: java.util.Objects.requireNonNull
    params: [x, message]
    do: |
      if x == nil { java_throw("java.lang.NullPointerException", message) }
      return x
  - {name: java.util.Objects.requireNonNullElse, params: [x, other], do: 'return cond(x == nil, other, x)'}
  - {name: java.util.Objects.requireNonNullElseGet, params: [x, other], do: 'return cond(x == nil, other(), x)'}
  - name: java.util.Objects.checkIndex
    params: [i, size]
    do: |
      if i < 0 || i >= size { java_throw("java.lang.IndexOutOfBoundsException", "Index out of bounds") }
      return i

helpers:
  # java_count is some integer that depends on its arguments.
  - {name: java_count, params: ["*from"], returns: 'cond(len(from) == 0, to_int(generated(`\d+`)), to_int(number(from...)))'}
  - {name: java_compare, params: [a, b], returns: 'cond(a == b, 0, cond(a < b, -1, 1))'}
  - {name: java_equal, params: [a, b], do: 'return cond(kind(a) == "object", a.equals(b), a == b)'}
  - {name: java_separators, returns: 'dict("line.separator", "\n", "file.separator", "/", "path.separator", ":")'}
  - name: java_system_properties
    do: |
      if state.java_properties == nil { state.java_properties = lib("java.util.Properties")() }
      return state.java_properties
