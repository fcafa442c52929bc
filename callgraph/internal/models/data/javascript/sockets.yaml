language: javascript
library: servers of net, dgram, ws and socket.io
reference: https://nodejs.org/api/net.html

types:
  # A listener takes connections, and a peer is one of them.
  - name: [net.Listener, net.Peer, dgram.Socket, socket.io.Hub, socket.io.Client]

values:
  - {name: net.Peer.remoteAddress, value: web_address()}
  - {name: net.Peer.remotePort, value: web_port()}
  - {name: socket.io.Client.id, value: 'generated(`[\w-]+`)'}
  - {name: [socket.io.Client.broadcast, socket.io.Hub.sockets], value: self}
  - {name: socket.io.Client.request, value: web_request("http.ServerRequest")}
  - name: socket.io.Client.handshake
    value: js_record("query", web_query(), "headers", web_headers(), "address", web_address(), "auth", decode(input("message", "auth"), "json"))

functions:
  - name: [net.createServer, tls.createServer, ws.Server, ws.WebSocketServer]
    params: ["*args"]
    do: |
      server := object("net.Listener")
      for _, arg := range args { if kind(arg) == "function" { server.on("connection", arg) } }
      return server
  - name: [net.Listener.on, net.Listener.once]
    params: [event, listener]
    do: |
      if event != "connection" && event != "secureConnection" { escape(listener); return self }
      serve(func() { listener(object("net.Peer"), web_request("http.ServerRequest")) }, "rpc")
      return self
  - {name: [net.Listener.listen, net.Listener.close, dgram.Socket.bind, dgram.Socket.close, dgram.Socket.send], params: ["*args"], do: web_notify(args), returns: self}
  - {name: [net.Peer.on, net.Peer.once], params: [event, listener], do: 'web_listen(event, listener, socket_message())', returns: self}
  - {name: net.Peer.@items, returns: many(socket_message())}
  - {name: net.Peer.pipe, params: [target], do: target.write(socket_message()), returns: target}
  - name: [net.Peer.write, net.Peer.send, net.Peer.end, net.Peer.close, net.Peer.destroy, net.Peer.setEncoding, net.Peer.setTimeout, net.Peer.setNoDelay]
    returns: self

  - name: dgram.createSocket
    params: [type, listener]
    do: |
      socket := object("dgram.Socket")
      if listener != nil { socket.on("message", listener) }
      return socket
  - name: [dgram.Socket.on, dgram.Socket.once]
    params: [event, listener]
    do: |
      if event != "message" { escape(listener); return self }
      serve(func() { listener(socket_message(), js_record("address", web_address(), "port", web_port(), "size", length(socket_message()))) }, "rpc")
      return self

  - {name: [socket.io, socket.io.Server, socket.io.listen, socket.io.Hub.of], returns: 'object("socket.io.Hub", "_chain", list())'}
  - {name: socket.io.Hub.use, params: [f], do: 'push(self._chain, f)', returns: self}
  - name: socket.io.Hub.on
    params: [event, listener]
    do: |
      serve(func() {
        client := object("socket.io.Client", "data", js_record(), "_listeners", 0)
        for _, f := range self._chain {
          middleware(f)
          passed := web_is_foreign(f)
          f(client, func(error) { passed = !error })
          if !passed { return }
        }
        listener(client)
      }, "rpc")
      return self
  # The first events run within the connection, and so under its tests. A budget does not last for many:
  # the others are entries, which share the client and the variables that its listeners hold.
  - name: [socket.io.Client.on, socket.io.Client.once]
    params: [event, listener]
    do: |
      deliver := func() {
        sent := decode(input("message", event), "json")
        listener(sent, sent[1], sent[2], sent[3], sent[4], sent[5], sent[6], sent[7])
      }
      self._listeners++
      if self._listeners > 8 { serve(deliver, "rpc") } else { spawn(func() { if maybe() { deliver() } }) }
      return self
  - name: [socket.io.Hub.emit, socket.io.Hub.to, socket.io.Hub.in, socket.io.Hub.listen, socket.io.Hub.attach, socket.io.Client.emit,
           socket.io.Client.to, socket.io.Client.in, socket.io.Client.join, socket.io.Client.leave, socket.io.Client.disconnect]
    returns: self

helpers:
  - {name: socket_message, returns: 'input("message", "data", `(?s).*`)'}
