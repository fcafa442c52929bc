# The integer types of what libraries give, as bits that are negative if signed.
# A call that gives several results is listed by its first.
go:
  cutting: [C.]
  types: {time.Duration: -64, time.Month: -64, time.Weekday: -64, io/fs.FileMode: 32, os.FileMode: 32}
  bytes: [io.ReadAll, io/ioutil.ReadAll, os.ReadFile, io/ioutil.ReadFile, bytes.Buffer.Bytes, bufio.Scanner.Bytes, bufio.Reader.ReadBytes,
    encoding/hex.DecodeString, encoding/base64.Encoding.DecodeString, github.com/gin-gonic/gin.Context.GetRawData]
  like_arguments: [builtin.min, builtin.max]
  results:
    -64: [builtin.len, builtin.cap, builtin.copy, strconv.Atoi, strconv.ParseInt,
      time.Nanosecond, time.Microsecond, time.Millisecond, time.Second, time.Minute, time.Hour, time.Since, time.Until,
      time.Time.Unix, time.Time.UnixMilli, time.Time.UnixNano, time.Time.Sub, net/http.Request.ContentLength, net/http.Response.ContentLength,
      strings.Index, strings.LastIndex, strings.IndexByte, strings.Count, bytes.Index, bytes.IndexByte, bytes.Buffer.Len,
      unicode/utf8.RuneCountInString, io.Copy, io.ReadFull, encoding/binary.Varint, math/rand.Intn, math/rand/v2.IntN]
    64: [strconv.ParseUint, encoding/binary.Uvarint, encoding/binary.ByteOrder.Uint64]
    32: [encoding/binary.ByteOrder.Uint32, hash/crc32.ChecksumIEEE]
    16: [encoding/binary.ByteOrder.Uint16]
javascript:
  cutting: [js.DataView, js.Atomics, js.BigInt64Array, js.BigUint64Array, js.Uint8ClampedArray]
  big: [js.BigInt, js.process.hrtime.bigint]
java:
  absolute: [java.lang.Math.abs, java.lang.StrictMath.abs]
  exact: [java.lang.Math.addExact, java.lang.Math.subtractExact, java.lang.Math.multiplyExact, java.lang.Math.toIntExact,
    java.lang.Number.multiply, java.lang.Number.add, java.lang.Number.subtract]
  like_arguments: [java.lang.Math.min, java.lang.Math.max, java.lang.Math.abs, java.lang.Math.floorMod, java.lang.Math.floorDiv,
    java.lang.Math.addExact, java.lang.Math.subtractExact, java.lang.Math.multiplyExact]
  results:
    -64: [java.lang.Long.parseLong, java.lang.Long.valueOf, java.lang.Long.MAX_VALUE, java.lang.Long.MIN_VALUE, java.lang.Number.longValue,
      java.lang.System.currentTimeMillis, java.lang.System.nanoTime, java.io.InputStream.readLong, java.sql.ResultSet.getLong, java.nio.ByteBuffer.getLong]
    -32: [java.lang.Integer.parseInt, java.lang.Integer.valueOf, java.lang.Integer.MAX_VALUE, java.lang.Integer.MIN_VALUE, java.lang.Number.intValue,
      java.lang.Math.toIntExact, java.lang.String.length, java.lang.String.indexOf, java.io.InputStream.readInt, java.sql.ResultSet.getInt, java.nio.ByteBuffer.getInt,
      java.util.List.size, java.util.Collection.size, java.util.Map.size]
    -16: [java.lang.Short.parseShort, java.io.InputStream.readShort, java.nio.ByteBuffer.getShort]
    -8: [java.lang.Byte.parseByte, java.io.InputStream.readByte]
