language: javascript
library: Array, Map and Set
reference: https://tc39.es/ecma262/#sec-indexed-collections

aliases:
  js.Array.prototype: js.Array
  js.Map.prototype: js.Map
  js.Set.prototype: js.Set
  js.WeakMap: js.Map
  js.WeakSet: js.Set

types:
  - {name: [js.Array, js.Map, js.Set], extends: [js.Object.prototype]}

values:
  - {name: js.Array.length, value: len(self)}
  - name: [js.Map.size, js.Set.size]
    value: cond(kind(self) == "data" || kind(self) == "text", member(self, "size"), len(self))

functions:
  - name: js.Array
    params: ["*items"]
    do: |
      if len(items) == 1 && kind(items[0]) == "int" {
        if !known(items[0]) || items[0] > 16 { return many(nil) }
        for i := 0; i < items[0]; i++ { push(self, nil) }
        return self
      }
      js_extend(self, items)
  - {name: js.Array.of, params: ["*items"], do: return list(items...)}
  - {name: js.Array.isArray, params: [x], do: return js_is_array(x)}
  - name: [js.Array.from, js.Array.fromAsync]
    params: [source, f]
    do: |
      items := cond(kind(source) == "object" && has(source, "length"), js_array_like(source), js_list(source))
      if kind(source) == "object" && get(source, "[Symbol.iterator]", get(source, "@items", nil)) == nil && !has(source, "length") {
        items = oneof(list(), items) // it may not be iterable
      }
      return cond(f == nil, items, js_map(items, f))

  - name: js.Array.@setmember
    params: [name, x]
    do: |
      if name != "length" { assign(self, name, x); return }
      kept, grows := self[:x], x > len(self)
      clear(self)
      js_extend(js_extend(self, kept), cond(grows, many(nil), list()))
  - name: js.Array.push
    params: ["*items"]
    do: js_extend(self, items)
    returns: len(self)
  - name: js.Array.unshift
    params: ["*items"]
    do: |
      for i, x := range items { insert(self, i, x) }
    returns: len(self)
  - name: js.Array.pop
    do: return cond(len(self) == 0, nil, remove(self, len(self) - 1))
  - name: js.Array.shift
    do: return remove(self, 0)
  - name: js.Array.splice
    params: [start, size, "*items"]
    do: |
      all := js_list(self)
      rest := slice(all, start, nil)
      removed, kept := cond(size == nil, rest, all[start:][:size]), cond(size == nil, list(), all[start:][size:])
      clear(self)
      js_extend(js_extend(js_extend(self, all[:start]), items), kept)
      return removed
  - name: js.Array.toSpliced
    params: ["*args"]
    do: |
      items := js_list(self)
      items.splice(args...)
      return items
  - name: js.Array.with
    params: [i, x]
    do: |
      items := js_list(self)
      put(items, i, x)
      return items
  - name: js.Array.copyWithin
    do: |
      for i, _ := range self { put(self, i, element(self)) }
      return self
  - name: js.Array.fill
    params: [x, "*bounds"]
    do: |
      for i, y := range self { put(self, i, cond(len(bounds) == 0, x, oneof(x, y))) }
      return self
  - name: js.Array.sort
    params: [compare]
    do: return js_sort(self, compare)
  - name: js.Array.toSorted
    params: [compare]
    do: return js_sort(js_list(self), compare)
  - name: js.Array.reverse
    do: |
      items := js_reversed(self)
      if kind(self) != "list" { return items }
      clear(self)
      return js_extend(self, items)
  - {name: js.Array.toReversed, do: return js_reversed(self)}

  - name: js.Array.slice
    params: [start=0, end]
    do: return cond(start == 0 && end == nil, js_list(self), self[start:end])
  - name: js.Array.at
    params: [i]
    do: return at(self, cond(i < 0, len(self) + i, i), nil)
  - name: js.Array.concat
    params: ["*others"]
    do: return js_extend(js_list(self), js_flatten(others))
  - name: js.Array.flat
    params: [depth=1]
    do: return cond(depth == 1, js_flatten(self), js_flatten(js_flatten(js_flatten(self))))
  - name: js.Array.join
    params: ['separator=","']
    do: return join(self, separator)
  - {name: js.Array.toString, do: 'return join(self, ",")'}
  - name: [js.Array.includes, js.Set.has]
    params: [x]
    do: return contains(self, x)
  - name: js.Array.indexOf
    params: [x, from]
    do: |
      if from != nil { return cond(contains(self, x), max(-1, js_int()), -1) }
      if !known(x) || !known(len(self)) { return cond(contains(self, x), max(0, js_int()), -1) }
      for i, y := range self { if y == x { return i } }
      return -1
  - name: js.Array.lastIndexOf
    params: [x]
    do: return cond(contains(self, x), max(0, js_int()), -1)

  - name: js.Map.forEach
    params: [f, this]
    do: |
      for _, key := range keys(self) { unawaited(js_bound(f, this), at(self, key, nil), key, self) }
  - name: js.Array.forEach
    params: [f, this]
    do: |
      for key, x := range self { unawaited(js_bound(f, this), x, key, self) }
  - name: js.Set.forEach
    params: [f, this]
    do: |
      for _, x := range js_list(self) { unawaited(js_bound(f, this), x, x, self) }
  - name: js.Array.map
    params: [f, this]
    do: return js_map(self, js_bound(f, this))
  - name: js.Array.flatMap
    params: [f, this]
    do: return js_flatten(js_map(self, js_bound(f, this)))
  - name: js.Array.filter
    params: [f, this]
    do: |
      kept := list()
      for i, x := range self { if js_truthy(js_bound(f, this)(x, i, self)) && !js_may_be_hole(x) { push(kept, x) } }
      return kept
  - name: js.Array.find
    params: [f, this]
    do: |
      for i, x := range self { if js_truthy(js_bound(f, this)(x, i, self)) { return x } }
  - name: js.Array.findLast
    params: [f, this]
    do: return js_reversed(self).find(f, this)
  - name: js.Array.findLastIndex
    params: [f, this]
    do: |
      i := js_reversed(self).findIndex(f, this)
      return cond(i < 0, -1, len(self) - 1 - i)
  - name: js.Array.findIndex
    params: [f, this]
    do: |
      for i, x := range self { if js_truthy(js_bound(f, this)(x, i, self)) { return i } }
      return -1
  - name: js.Array.some
    params: [f, this]
    do: |
      for i, x := range js_tested(self) { if js_truthy(js_bound(f, this)(x, i, self)) { return true } }
      return false
  - name: js.Array.every
    params: [f, this]
    do: |
      for i, x := range js_tested(self) { if !js_truthy(js_bound(f, this)(x, i, self)) { return false } }
      return true
  - name: js.Array.reduce
    params: [f, "*start"]
    do: |
      total, items := at(start, 0, nil), js_list(self)
      if len(start) == 0 {
        total, items = at(items, 0, nil), items[1:]
        if js_may_be_hole(total) { return js_reduce_sparse(self, f) }
      }
      for i, x := range items { if !js_may_be_hole(x) { total = f(total, x, i + 1 - len(start), self) } }
      return total
  - name: js.Array.reduceRight
    params: [f, "*start"]
    do: return js_reversed(self).reduce(func(total, x, i) { return f(total, x, len(self) - 1 - i, self) }, start...)
  - name: [js.Array.keys, js.Map.keys]
    do: return live(func() { return keys(self) })
  - name: js.Map.values
    do: return live(func() { return js_map(keys(self), func(key) { return at(self, key, nil) }) })
  - name: js.Array.values
    do: return live(func() { return self })
  - name: [js.Array.entries, js.Map.entries]
    do: return live(func() { return js_pairs(self) })
  - {name: js.Map.@items, do: return js_pairs(self)}
  # An iterator and a generator are lists too.
  - name: js.Array.next
    do: return object("", "done", len(self) == 0, "value", remove(self, 0))
  - {name: js.Array.toArray, do: return js_list(self)}

  - name: js.Map
    params: [pairs]
    do: |
      for _, pair := range js_list(pairs) { put(self, pair[0], pair[1]) }
  - {name: js.Map.get, params: [key], do: "return at(self, key, nil)"}
  - {name: js.Map.has, params: [key], do: "return has(self, key)"}
  - name: js.Map.set
    params: [key, x]
    do: put(self, key, x)
    returns: self
  - name: js.Map.delete
    params: [key]
    do: return remove(self, key) != nil
  - name: [js.Map.clear, js.Set.clear]
    do: clear(self)

  - name: js.Set
    params: [items]
    do: js_extend(self, items)
  - name: js.Set.add
    params: [x]
    do: if !known(x) || !known(contains(self, x)) || !contains(self, x) { push(self, x) }
    returns: self
  - name: js.Set.delete
    params: [x]
    do: |
      items, found := js_list(self), contains(self, x)
      clear(self)
      for _, y := range items { if y != x { push(self, y) } }
      return found
  - name: [js.Set.values, js.Set.keys]
    do: return js_list(self)
  - name: js.Set.entries
    do: return js_map(js_list(self), func(x) { return list(x, x) })

helpers:
  - name: js_list
    params: [x]
    do: |
      if kind(x) == "map" { return x.entries() }
      return cond(kind(x) == "nil", list(), list(x...))
  - name: js_pairs
    params: [x]
    do: |
      pairs := list()
      for _, key := range keys(x) { push(pairs, list(key, at(x, key, nil))) }
      return pairs
  # A hole, which many methods skip, is not told apart from undefined.
  - name: js_may_be_hole
    params: [x]
    returns: kind(x) == "nil" && maybe()
  - name: js_reduce_sparse
    params: [items, f]
    do: |
      total := element(items)
      for maybe() { total = f(total, element(items), js_int(), items) }
      return total
  - name: js_array_like
    params: [x]
    do: |
      items := many(nil)
      for _, key := range keys(x) { if key != "length" { push(items, x[key]) } }
      return items
  # Until it grows, a list of a text's characters remembers the text, so that a test of them all refines that.
  - name: js_tested
    params: [items]
    returns: cond(kind(items) == "list" && kind(items._of) == "list", items._of[0], items)
  - name: js_extend
    params: [target, items]
    do: |
      if kind(target) == "list" && target._of != nil { target._of = nil }
      for _, x := range js_list(items) { push(target, x) }
      return target
  - name: js_map
    params: [items, f]
    do: |
      made := list()
      for i, x := range items { push(made, unawaited(f, x, i, items)) }
      return made
  - name: js_flatten
    params: [items]
    do: |
      flat := list()
      for _, x := range items {
        if js_is_array(x) { js_extend(flat, x) } else { push(flat, x) }
      }
      return flat
  - name: js_reversed
    params: [items]
    do: |
      made := list()
      for _, x := range js_list(items) { insert(made, 0, x) }
      return made
  - name: js_sort
    params: [items, compare]
    do: |
      for compare != nil && len(items) > 1 && maybe() { compare(element(items), element(items)) }
      return shuffle(items)
  - name: js_is_array
    params: [x]
    returns: cond(kind(x) == "data", !is_kind(x, "text") && is_kind(x, "list"), kind(x) == "list" || kind(x) == "tuple")
  # An empty collection is false in a model, but true in JavaScript.
  - name: js_truthy
    params: [x]
    do: |
      switch kind(x) {
      case "list", "map", "set", "object": return true
      }
      return !!x
