language: python
library: ctypes
reference: https://docs.python.org/3/library/ctypes.html

functions:
  - name: ctypes.create_string_buffer
    params: [init, size]
    returns: object("ctypes.Array", "_extent", cond(size != nil, size, cond(kind(init) == "int", init, nil)), "raw", unknown("the bytes of a buffer", init), "value", unknown("the bytes of a buffer", init))
  - name: ctypes.memmove
    params: [dst, src, count]
    do: |
      event("raw_access", 0, count, py_extent(dst))
      event("raw_access", 0, count, py_extent(src))
      py_overwrite(dst, src)
  - name: ctypes.memset
    params: [dst, c, count]
    do: |
      event("raw_access", 0, count, py_extent(dst))
      py_overwrite(dst, c)
  - name: ctypes.string_at
    params: [ptr, size=-1]
    do: if !known(size) || size >= 0 { event("raw_access", 0, size, py_extent(ptr)) }
    returns: unknown("ctypes.string_at", ptr, size)
  - {name: [ctypes.c_byte, ctypes.c_int8], params: [n=0], returns: 'py_fixed(n, -8)'}
  - {name: [ctypes.c_ubyte, ctypes.c_uint8], params: [n=0], returns: 'py_fixed(n, 8)'}
  - {name: [ctypes.c_short, ctypes.c_int16], params: [n=0], returns: 'py_fixed(n, -16)'}
  - {name: [ctypes.c_ushort, ctypes.c_uint16], params: [n=0], returns: 'py_fixed(n, 16)'}
  - {name: [ctypes.c_int, ctypes.c_int32], params: [n=0], returns: 'py_fixed(n, -32)'}
  - {name: [ctypes.c_uint, ctypes.c_uint32], params: [n=0], returns: 'py_fixed(n, 32)'}
  - {name: [ctypes.c_longlong, ctypes.c_int64], params: [n=0], returns: 'py_fixed(n, -64)'}
  - {name: [ctypes.c_ulonglong, ctypes.c_uint64], params: [n=0], returns: 'py_fixed(n, 64)'}

helpers:
  - name: py_extent
    params: [block]
    do: |
      if kind(block) == "object" && is(block, "ctypes.Array") { return block._extent }
      if kind(block) == "text" || kind(block) == "data" { return len(block) }
  - name: py_overwrite
    params: [block, data]
    do: |
      if kind(block) != "object" || !is(block, "ctypes.Array") { escape(block, data); return }
      block.raw = unknown("the bytes of a buffer", block.raw, data)
      block.value = block.raw
  - name: py_fixed
    params: [n, bits]
    do: event("narrow", n, bits)
    returns: object("ctypes.Number", "value", wrap(n, bits))
