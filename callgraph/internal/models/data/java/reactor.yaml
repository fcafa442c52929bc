language: java
library: Reactor. A publisher is a function that runs its pipeline and gives any one element, or nil if there is none
reference: https://projectreactor.io/docs/core/release/api/

aliases:
  reactor.core.publisher.Flux: reactor.core.publisher.Mono

types:
  - {name: reactor.core.publisher.Mono}

functions:
  - {name: [reactor.core.publisher.Mono.just, reactor.core.publisher.Mono.empty], params: ["*items"], returns: 'reactor_just(cond(items, element(items), nil))'}
  - {name: reactor.core.publisher.Mono.justOrEmpty, params: [x], returns: 'reactor_just(cond(is(x, "java.util.Optional"), java_held(x), x))'}
  - name: [reactor.core.publisher.Mono.fromIterable, reactor.core.publisher.Mono.fromArray, reactor.core.publisher.Mono.fromStream]
    params: [items]
    do: return reactor_step(items, func() { return reactor_any(cond(kind(items) == "function", items(), items)) })
  - {name: [reactor.core.publisher.Mono.fromCallable, reactor.core.publisher.Mono.fromSupplier], params: [f], do: 'return reactor_step(f, func() { return f() })'}
  - {name: reactor.core.publisher.Mono.fromRunnable, params: [f], do: 'return reactor_step(f, func() { f() })'}
  - {name: reactor.core.publisher.Mono.defer, params: [f], do: 'return reactor_step(f, func() { return reactor_value(f()) })'}
  - {name: reactor.core.publisher.Mono.error, params: [error], do: 'return reactor_step(error, func() { throw(cond(kind(error) == "function", error(), error)) })'}

  - {name: reactor.core.publisher.Mono.map, params: [f], do: 'return reactor_each(self, f, func(x) { return f(x) })'}
  - name: [reactor.core.publisher.Mono.flatMap, reactor.core.publisher.Mono.flatMapMany, reactor.core.publisher.Mono.concatMap, reactor.core.publisher.Mono.switchMap]
    params: [f]
    do: return reactor_each(self, f, func(x) { return reactor_value(f(x)) })
  - {name: reactor.core.publisher.Mono.flatMapIterable, params: [f], do: 'return reactor_each(self, f, func(x) { return reactor_any(f(x)) })'}
  - {name: reactor.core.publisher.Mono.filter, params: [wanted], do: 'return reactor_each(self, wanted, func(x) { return cond(wanted(x), x, nil) })'}
  - {name: reactor.core.publisher.Mono.doOnNext, params: [f], do: 'return reactor_each(self, f, func(x) { f(x); return x })'}
  - {name: reactor.core.publisher.Mono.collectList, do: 'return reactor_step(nil, func() { x := reactor_value(self); return cond(x == nil, list(), many(x)) })'}
  - {name: reactor.core.publisher.Mono.defaultIfEmpty, params: [other], do: return self.switchIfEmpty(reactor_just(other))}
  - name: reactor.core.publisher.Mono.switchIfEmpty
    params: [other]
    do: return reactor_step(nil, func() { x := reactor_value(self); return cond(x == nil, reactor_value(other), x) })
  - name: [reactor.core.publisher.Mono.then, reactor.core.publisher.Mono.thenMany]
    params: [next]
    do: return reactor_step(nil, func() { reactor_value(self); return reactor_value(next) })
  - {name: reactor.core.publisher.Mono.thenReturn, params: [x], do: return self.then(reactor_just(x))}
  # A class or a test of the error may come first. Any step may also fail in a way that is not seen.
  - name: reactor.core.publisher.Mono.onErrorResume
    params: ["*args"]
    do: |
      fallback := args[len(args)-1]
      return reactor_step(fallback, func() {
        if maybe() { return reactor_value(fallback(unknown("the failure of a publisher"))) }
        x := nil
        attempt(func() { x = reactor_value(self) }, func(error) {
          if len(args) > 1 && maybe() { throw(error) }
          x = reactor_value(fallback(error))
        })
        return x
      })
  - {name: reactor.core.publisher.Mono.onErrorReturn, params: ["*args"], do: 'return self.onErrorResume(func(error) { return reactor_just(args[len(args)-1]) })'}
  - name: [reactor.core.publisher.Mono.subscribeOn, reactor.core.publisher.Mono.publishOn, reactor.core.publisher.Mono.cast, reactor.core.publisher.Mono.flux,
           reactor.core.publisher.Mono.next, reactor.core.publisher.Mono.share]
    returns: self

  - {name: [reactor.core.publisher.Mono.block, reactor.core.publisher.Mono.blockFirst, reactor.core.publisher.Mono.blockLast], do: return reactor_value(self)}
  - name: reactor.core.publisher.Mono.subscribe
    params: [consumer, "*others"]
    do: |
      escape(others)
      java_future(func() {
        x := reactor_value(self)
        if kind(consumer) == "function" && x != nil { consumer(x) } else { escape(consumer, x) }
      })
  # An operator with no model subscribes in a way that is not known.
  - {name: reactor.core.publisher.Mono.@member, params: [name], do: 'return func(args ...any) { escape(self, args); return unknown(concat("the operator ", name), contents(args)) }'}
  - {name: reactor.core.publisher.Mono.@escape, do: 'survive(func() { escape(reactor_value(self)) })'}

helpers:
  # Whatever subscribes may be out of sight, so a step's callback is lent.
  - name: reactor_step
    params: [callback, run]
    do: |
      if kind(callback) == "function" { lend(callback) }
      return object("reactor.core.publisher.Mono", "_run", run)
  - {name: reactor_just, params: [x], do: 'return reactor_step(nil, func() { return x })'}
  - {name: reactor_any, params: [items], returns: 'oneof(element(java_list(items)), nil)'}
  - name: reactor_each
    params: [source, callback, step]
    do: return reactor_step(callback, func() { x := reactor_value(source); return cond(x == nil, nil, step(x)) })
  # reactor_value subscribes. What is no publisher stands for itself.
  - name: reactor_value
    params: [publisher]
    do: |
      if kind(publisher) == "data" && is(publisher, "reactor.core.publisher.Mono") { return oneof(typed(publisher, ""), nil) }
      if kind(publisher) != "object" || !is(publisher, "reactor.core.publisher.Mono") { return publisher }
      return publisher._run()
