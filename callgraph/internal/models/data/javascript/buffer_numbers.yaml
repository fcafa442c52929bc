language: javascript
library: the numbers in a Buffer or a typed array
reference: https://nodejs.org/api/buffer.html

functions:
  - name: js.Buffer.alloc
    params: [size]
    returns: unknown("the bytes of a buffer")
  - name: [js.Buffer.allocUnsafe, js.Buffer.allocUnsafeSlow]
    returns: unknown("js.Buffer.allocUnsafe")

  - name: [js.String.readUInt8, js.String.readUint8]
    params: [offset=0]
    do: js_within(self, offset, 1)
    returns: char_code(self, offset)
  - name: [js.String.readInt8]
    params: [offset=0]
    returns: js_read_integer(self, offset, -8)
  - name: [js.String.readUInt16BE, js.String.readUInt16LE, js.String.readUint16BE, js.String.readUint16LE]
    params: [offset=0]
    returns: js_read_integer(self, offset, 16)
  - name: [js.String.readInt16BE, js.String.readInt16LE]
    params: [offset=0]
    returns: js_read_integer(self, offset, -16)
  - name: [js.String.readUInt32BE, js.String.readUInt32LE, js.String.readUint32BE, js.String.readUint32LE]
    params: [offset=0]
    returns: js_read_integer(self, offset, 32)
  - name: [js.String.readInt32BE, js.String.readInt32LE]
    params: [offset=0]
    returns: js_read_integer(self, offset, -32)
  - name: [js.String.writeUInt8, js.String.writeUint8]
    params: [n, offset=0]
    returns: js_write_integer(self, n, offset, 1, 0, 255)
  - name: [js.String.writeInt8]
    params: [n, offset=0]
    returns: js_write_integer(self, n, offset, 1, -128, 127)
  - name: [js.String.writeUInt16BE, js.String.writeUInt16LE, js.String.writeUint16BE, js.String.writeUint16LE]
    params: [n, offset=0]
    returns: js_write_integer(self, n, offset, 2, 0, 65535)
  - name: [js.String.writeInt16BE, js.String.writeInt16LE]
    params: [n, offset=0]
    returns: js_write_integer(self, n, offset, 2, -32768, 32767)
  - name: [js.String.writeUInt32BE, js.String.writeUInt32LE, js.String.writeUint32BE, js.String.writeUint32LE]
    params: [n, offset=0]
    returns: js_write_integer(self, n, offset, 4, 0, 4294967295)
  - name: [js.String.writeInt32BE, js.String.writeInt32LE]
    params: [n, offset=0]
    returns: js_write_integer(self, n, offset, 4, -2147483648, 2147483647)
  - name: [js.String.readFloatBE, js.String.readFloatLE]
    params: [offset=0]
    do: js_within(self, offset, 4)
    returns: to_float(number(self, offset))
  - name: [js.String.readDoubleBE, js.String.readDoubleLE]
    params: [offset=0]
    do: js_within(self, offset, 8)
    returns: to_float(number(self, offset))

  - {name: js.Int8Array, params: ["*args"], returns: 'js_typed_array(args, -8)'}
  - {name: js.Uint8Array, params: ["*args"], returns: 'js_typed_array(args, 8)'}
  - {name: js.Int16Array, params: ["*args"], returns: 'js_typed_array(args, -16)'}
  - {name: js.Uint16Array, params: ["*args"], returns: 'js_typed_array(args, 16)'}
  - {name: js.Int32Array, params: ["*args"], returns: 'js_typed_array(args, -32)'}
  - {name: js.Uint32Array, params: ["*args"], returns: 'js_typed_array(args, 32)'}
  - name: js.@TypedArray.@index
    params: [i]
    returns: wrap(to_int(unknown("an element of a typed array", self._data)), self._bits)
  - name: js.@TypedArray.@setindex
    params: [i, n]
    do: |
      event("narrow", n, self._bits)
      self._data = unknown("the bytes of a buffer", self._data, n)

helpers:
  - name: js_typed_array
    params: [args, bits]
    do: if len(args) == 1 && kind(args[0]) == "list" { for _, n := range args[0] { event("narrow", n, bits) } }
    returns: object("js.@TypedArray", "_bits", bits, "_data", unknown("the bytes of a buffer", contents(args)))
  - name: js_within
    params: [buffer, offset, size]
    do: sink("crash", "holds", offset < 0 || len(buffer) < plus(offset, size) || kind(offset) != "int" && !js_is_whole(offset))
  - name: js_is_whole
    params: [x]
    returns: lib("js.Number.isInteger")(x)
  - name: js_read_integer
    params: [buffer, offset, bits]
    do: js_within(buffer, offset, abs(bits) / 8)
    returns: wrap(to_int(number(buffer, offset, bits)), bits)
  - name: js_write_integer
    params: [buffer, n, offset, size, least, greatest]
    do: |
      js_within(buffer, offset, size)
      sink("crash", "holds", n < least || greatest < n)
      escape(buffer, n)
    returns: plus(offset, size)
