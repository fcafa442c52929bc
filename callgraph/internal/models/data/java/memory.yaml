language: java
library: sun.misc.Unsafe, and the bounds checks of lists and strings
reference: https://github.com/openjdk/jdk/blob/jdk-21-ga/src/jdk.unsupported/share/classes/sun/misc/Unsafe.java

functions:
  - {name: sun.misc.Unsafe.getUnsafe, returns: 'object("sun.misc.Unsafe")'}
  - name: sun.misc.Unsafe.allocateMemory
    params: [size]
    do: |
      address := to_int(generated(`\d+`))
      event("allocate", address, size)
      return address
  - {name: sun.misc.Unsafe.freeMemory, params: [address], do: 'event("free", address)'}
  - name: sun.misc.Unsafe.reallocateMemory
    params: [address, size]
    do: event("free", address)
    returns: self.allocateMemory(size)
  - {name: [sun.misc.Unsafe.getByte], params: ["*args"], returns: 'java_raw(args, 1, 1)'}
  - {name: [sun.misc.Unsafe.putByte], params: ["*args"], do: 'java_raw(args, 2, 1)'}
  - {name: [sun.misc.Unsafe.getShort, sun.misc.Unsafe.getChar], params: ["*args"], returns: 'java_raw(args, 1, 2)'}
  - {name: [sun.misc.Unsafe.putShort, sun.misc.Unsafe.putChar], params: ["*args"], do: 'java_raw(args, 2, 2)'}
  - {name: [sun.misc.Unsafe.getInt, sun.misc.Unsafe.getFloat], params: ["*args"], returns: 'java_raw(args, 1, 4)'}
  - {name: [sun.misc.Unsafe.putInt, sun.misc.Unsafe.putFloat], params: ["*args"], do: 'java_raw(args, 2, 4)'}
  - {name: [sun.misc.Unsafe.getLong, sun.misc.Unsafe.getDouble], params: ["*args"], returns: 'java_raw(args, 1, 8)'}
  - {name: [sun.misc.Unsafe.putLong, sun.misc.Unsafe.putDouble], params: ["*args"], do: 'java_raw(args, 2, 8)'}
  - {name: sun.misc.Unsafe.setMemory, params: ["*args"], do: 'java_raw(args, 3, args[len(args)-2])'}
  - name: sun.misc.Unsafe.copyMemory
    params: ["*args"]
    do: |
      event("raw_access", args[cond(len(args) == 3, 0, 1)], args[len(args)-1])
      event("raw_access", args[len(args)-2], args[len(args)-1])

helpers:
  # With one argument more than `plain`, the first is an object and the second an offset in it.
  - name: java_raw
    params: [args, plain, size]
    do: event("raw_access", args[len(args)-plain], size)
    returns: unknown("sun.misc.Unsafe", contents(args))
  - name: java_index
    params: [i, length]
    do: if kind(i) == "int" { sink("crash", "holds", i < 0 || length <= i) }
  - name: java_range
    params: [from, to, length]
    do: |
      if to == nil { to = length }
      sink("crash", "holds", from < 0 || to < from || length < to)
