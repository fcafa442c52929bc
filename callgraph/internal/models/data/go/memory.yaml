language: go
library: unsafe, and the integers of encoding/binary
reference: https://pkg.go.dev/unsafe

aliases:
  encoding/binary.BigEndian: encoding/binary.ByteOrder
  encoding/binary.LittleEndian: encoding/binary.ByteOrder
  encoding/binary.NativeEndian: encoding/binary.ByteOrder

functions:
  - name: [unsafe.SliceData, unsafe.StringData]
    params: [x]
    returns: object("unsafe.Data", "data", x, "extent", len(x))
  - name: [unsafe.Slice, unsafe.String]
    params: [pointer, count]
    do: event("raw_access", 0, count, go_extent(pointer))
    returns: unknown("unsafe.Slice", pointer, count)
  - name: unsafe.Add
    params: [pointer, offset]
    do: event("raw_access", offset, 1)
    returns: unknown("unsafe.Add", pointer, offset)

  - {name: encoding/binary.ByteOrder.Uint16, params: [b], returns: 'go_word(b, 16)'}
  - {name: encoding/binary.ByteOrder.Uint32, params: [b], returns: 'go_word(b, 32)'}
  - {name: encoding/binary.ByteOrder.Uint64, params: [b], returns: 'go_word(b, 64)'}

helpers:
  - name: go_extent
    params: [pointer]
    returns: cond(kind(pointer) == "object" && is(pointer, "unsafe.Data"), pointer.extent, nil)
  - name: go_word
    params: [b, bits]
    do: sink("crash", "holds", len(b) < bits / 8)
    returns: to_int(number(contents(b), bits))
  # Whether a parsed number fits the size that was asked for.
  - name: go_fits
    params: [n, bits, signed]
    do: |
      if !known(bits) || bits != 8 && bits != 16 && bits != 32 { return true }
      if signed { return n >= 0 - shl(1, bits - 1) && n < shl(1, bits - 1) }
      return n < shl(1, bits)
