language: javascript
library: Node's events, stream and readline
reference: https://nodejs.org/api/stream.html

aliases:
  eventemitter3: events
  stream/promises: stream
  stream.promises: stream
  stream.Stream: stream.Readable
  readline/promises: readline

types:
  - name: events.EventEmitter
  - {name: events, extends: [events.EventEmitter]}
  # A readable stream holds all its _data; a writable one passes what it is given to _write.
  - {name: [stream.Readable, stream.Writable], extends: [events.EventEmitter]}
  - {name: [stream.PassThrough, readline.Interface], extends: [stream.Readable, stream.Writable]}

functions:
  - name: [events.EventEmitter.on, events.EventEmitter.once, events.EventEmitter.addListener, events.EventEmitter.prependListener]
    params: [event, listener]
    do: js_listen(self, event, listener)
    returns: self
  - name: events.EventEmitter.emit
    params: [event, "*args"]
    do: |
      for _, entry := range js_list(self._listeners) {
        if entry[0] == event { apply(bind(entry[1], self), args) }
      }
      return maybe()
  - name: [events.EventEmitter.off, events.EventEmitter.removeListener, events.EventEmitter.removeAllListeners, events.EventEmitter.setMaxListeners]
    do: return self
  - {name: events.EventEmitter.listenerCount, returns: js_int()}

  - name: stream.Readable
    params: [options]
    do: |
      if options.read != nil { bind(options.read, self)() }
  - name: stream.Readable.from
    params: [source]
    returns: js_stream(cond(kind(source) == "list", join(source, ""), source))
  - name: [stream.Readable.on, stream.Readable.once, stream.Readable.addListener, stream.Writable.on, stream.Writable.once]
    params: [event, listener]
    do: |
      switch event {
      case "data", "line": js_later(bind(listener, self), js_read(self))
      case "end", "close", "finish", "open", "readable": js_later(bind(listener, self))
      case "error": if maybe() { js_later(listener, js_error("Error", unknown("a stream's failure"))) }
      default: js_listen(self, event, listener)
      }
      return self
  - {name: stream.Readable.read, do: return js_read(self)}
  - {name: stream.Readable.@items, do: return list(js_read(self))}
  - name: [stream.Readable.push, stream.PassThrough.write, stream.PassThrough.end]
    params: [chunk]
    do: |
      if chunk != nil { self._data = concat(self._data || "", chunk) }
  - name: stream.Readable.pipe
    params: [target]
    do: target.end(js_read(self))
    returns: target
  - name: [stream.Readable.setEncoding, stream.Readable.pause, stream.Readable.resume, stream.Readable.destroy, stream.Readable.close, stream.Readable.unpipe]
    returns: self
  - name: stream.Writable
    params: [options]
    do: self._write = options.write
  - name: [stream.Writable.write, stream.Writable.end]
    params: [chunk, "*rest"]
    do: |
      if chunk != nil && !js_is_function(chunk) && self._write != nil { self._write(chunk, "buffer", func() {}) }
      js_later(js_last_function(list(chunk, rest...)))
      return self
  - name: [stream.Writable.close, stream.Writable.destroy]
    params: [done]
    do: js_later(js_last_function(list(done)))
  - name: stream.pipeline
    params: [source, "*stages"]
    do: |
      for _, stage := range stages {
        if js_is_function(stage) { js_later(stage) } else { source = source.pipe(stage) }
      }
      return source
  - {name: stream.finished, params: [stream, done], do: js_later(done)}
  - name: [stream/consumers.text, stream/consumers.buffer]
    params: [stream]
    returns: js_read(stream)
  - {name: stream/consumers.json, params: [stream], returns: js_parse_json(js_read(stream))}
  - name: readline.createInterface
    params: [options]
    returns: object("readline.Interface", "_data", element(split(js_read(options.input), "\n")))
  - name: readline.Interface.question
    params: [prompt, answered]
    do: js_later(answered, self._data)
    returns: self._data

helpers:
  - name: js_listen
    params: [emitter, event, listener]
    do: |
      if emitter._listeners == nil { emitter._listeners = list() }
      push(emitter._listeners, list(event, listener))
      lend(listener)
  - name: js_stream
    params: [data]
    returns: object("stream.Readable", "_data", data)
  - name: js_read
    params: [stream]
    do: |
      if kind(stream) != "object" { return stream }
      return cond(stream._data == nil, unknown("what a stream holds", contents(stream)), stream._data)
