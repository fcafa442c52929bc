language: python
library: list, tuple, set and dict
reference: https://docs.python.org/3/library/stdtypes.html

functions:
  - name: builtins.list
    params: [iterable]
    do: |
      if kind(self) == "nil" { return py_drain(iterable) }
      py_extend(self, iterable)
  - name: builtins.tuple
    params: [iterable]
    do: return tuple(py_drain(iterable)...)
  # Until it is changed, the set of some input's elements remembers the input, so that a test of it refines that.
  - name: [builtins.set, builtins.frozenset]
    params: [iterable]
    do: |
      made := set(py_drain(iterable)...)
      if (kind(iterable) == "text" || kind(iterable) == "data") && !known(iterable) { made._of = list(iterable) }
      return made
  - name: builtins.dict
    params: ["*sources", "**named"]
    do: return py_update(py_update(cond(kind(self) == "nil", dict(), self), at(sources, 0, nil)), named)

  - name: [builtins.list.append, builtins.set.add]
    params: [x]
    do: |
      if kind(self) == "set" { self._of = nil }
      push(self, x)
  - name: [builtins.list.extend, builtins.set.update, builtins.set.symmetric_difference_update]
    params: ["*iterables"]
    do: |
      if kind(self) == "set" { self._of = nil }
      for _, iterable := range iterables { py_extend(self, iterable) }
  - name: builtins.list.insert
    params: [index, x]
    do: insert(self, index, x)
  - name: builtins.list.appendleft
    params: [x]
    do: insert(self, 0, x)
  - name: builtins.list.extendleft
    params: [iterable]
    do: |
      for _, x := range py_drain(iterable) { insert(self, 0, x) }
  - name: builtins.list.pop
    params: [index=-1]
    do: return remove(self, index)
  # A deque and a generator are lists too.
  - name: [builtins.list.popleft, builtins.list.__next__, builtins.list.__anext__]
    do: return remove(self, 0)
  - name: builtins.list.send
    params: [value]
    do: |
      escape(value)
      return remove(self, 0)
  - name: [builtins.list.close, builtins.list.aclose]
  - name: builtins.list.remove
    params: [x]
    do: |
      for i, y := range self {
        if y == x { remove(self, i); return }
      }
  - name: [builtins.list.clear, builtins.set.clear, builtins.dict.clear]
    do: clear(self)
  - name: [builtins.list.copy, builtins.set.copy, builtins.dict.copy]
    do: return copy(self)
  - name: builtins.list.sort
    params: [key]
    do: py_sort(self, key)
  - name: builtins.list.rotate
    do: shuffle(self)
  - name: builtins.list.reverse
    do: |
      items := py_reversed(self)
      clear(self)
      py_extend(self, items)
  - name: [builtins.list.index, builtins.tuple.index]
    params: [x]
    do: |
      for i, y := range self { if y == x { return i } }
      throw(py_error("ValueError", concat(repr(x), " is not in the list")))
  - name: [builtins.list.count, builtins.tuple.count]
    params: [x]
    do: return cond(contains(self, x), max(1, to_int(number(len(self), contents(x)))), 0)
  - name: [builtins.list.__iter__, builtins.tuple.__iter__, builtins.set.__iter__]
    do: return py_drain(self)
  - name: [builtins.list.__len__, builtins.tuple.__len__, builtins.set.__len__, builtins.dict.__len__]
    do: return len(self)
  - name: [builtins.list.__getitem__, builtins.tuple.__getitem__, builtins.dict.__getitem__]
    params: [key]
    do: |
      if has(self, key) { return at(self, key, nil) }
      if missing := py_own_method(self, "__missing__"); missing != nil { return missing(key) }
      throw(py_error(cond(kind(self) == "map", "KeyError", "IndexError"), key))
  - name: [builtins.list.__delitem__, builtins.dict.__delitem__]
    params: [key]
    do: remove(self, key)
  - name: [builtins.list.__setitem__, builtins.dict.__setitem__]
    params: [key, value]
    do: put(self, key, value)
  - name: [builtins.list.__contains__, builtins.tuple.__contains__, builtins.set.__contains__]
    params: [x]
    do: return contains(self, x)

  - name: [builtins.set.remove, builtins.set.discard]
    params: [x]
    do: py_keep(self, func(y) { return y != x })
  - name: builtins.set.pop
    do: return element(self)
  - name: [builtins.set.union, builtins.set.symmetric_difference, builtins.set.@bitor, builtins.set.@bitxor]
    params: ["*others"]
    do: |
      all := set(self...)
      for _, other := range others { py_extend(all, other) }
      return all
  - name: [builtins.set.intersection, builtins.set.@bitand, builtins.list.@bitand]
    params: [other]
    do: |
      if py_is_from_input(self) { self, other = other, self }
      return py_keep(set(py_drain(self)...), func(x) { return py_holds(other, x) })
  - name: builtins.set.intersection_update
    params: [other]
    do: py_keep(self, func(x) { return py_holds(other, x) })
  - name: [builtins.set.difference, builtins.set.@sub, builtins.list.@sub]
    params: [other]
    do: |
      if py_is_from_input(self) { return cond(py_is_subset(self, other), set(), set(element(self), self...)) }
      return py_keep(set(self...), func(x) { return !py_holds(other, x) })
  - name: builtins.set.difference_update
    params: [other]
    do: py_keep(self, func(x) { return !py_holds(other, x) })
  - name: [builtins.set.issubset, builtins.set.@le]
    params: [other]
    do: return py_is_subset(self, other)
  - name: [builtins.set.issuperset, builtins.set.@ge]
    params: [other]
    do: return py_is_subset(other, self)
  - name: builtins.set.isdisjoint
    params: [other]
    do: return !self.intersection(other)

  - name: builtins.dict.get
    params: [key, default]
    do: return at(self, key, default_)
  - name: builtins.dict.setdefault
    params: [key, default]
    do: |
      if !has(self, key) { put(self, key, default_) }
      return at(self, key, default_)
  - name: builtins.dict.pop
    params: [key=-1, "*fallback"]
    do: |
      if kind(self) != "map" { return at(self, key, at(fallback, 0, nil)) }
      if has(self, key) { return remove(self, key) }
      if len(fallback) > 0 { return fallback[0] }
      throw(py_error("KeyError", key))
  - name: builtins.dict.popitem
    do: |
      pair := element(py_items(self))
      if pair != nil { remove(self, pair[0]) }
      return pair
  - name: builtins.dict.update
    params: ["*sources", "**named"]
    do: py_update(py_update(self, at(sources, 0, nil)), named)
  - name: builtins.dict.@bitor
    params: [other]
    do: return py_update(copy(self), other)
  - name: [builtins.dict.keys, builtins.dict.iterkeys, builtins.dict.__iter__]
    do: return keys(self)
  - name: [builtins.dict.values, builtins.dict.itervalues]
    do: |
      values := list()
      for _, pair := range py_items(self) { push(values, pair[1]) }
      return values
  - name: [builtins.dict.items, builtins.dict.iteritems, builtins.dict.most_common]
    do: return py_items(self)
  - name: [builtins.dict.has_key, builtins.dict.__contains__]
    params: [key]
    do: return has(self, key)
  - name: builtins.dict.move_to_end
  - name: builtins.dict.fromkeys
    params: [iterable, value]
    do: |
      result := dict()
      for _, key := range py_drain(iterable) { put(result, key, value) }
      return result

helpers:
  # py_drain gives a new list of what iterating over x gives.
  - name: py_drain
    params: [x]
    do: return cond(kind(x) == "nil", list(), list(x...))
  - name: py_extend
    params: [target, iterable]
    do: |
      for _, x := range py_drain(iterable) { push(target, x) }
  - name: py_keep
    params: [target, wanted]
    do: |
      items := py_drain(target)
      target._of = nil
      clear(target)
      for _, x := range items { if wanted(x) { push(target, x) } }
      return target
  - name: py_holds
    params: [collection, x]
    do: |
      if py_is_from_input(collection) { collection = collection._of[0] }
      switch kind(collection) {
      case "map": return has(collection, x)
      case "text": return includes(collection, x)
      case "object": return contains(py_drain(collection), x)
      }
      return contains(collection, x)
  - name: py_is_from_input
    params: [x]
    returns: kind(x) == "set" && kind(x._of) == "list"
  - name: py_is_subset
    params: [part, whole]
    do: |
      if py_is_from_input(part) { part = part._of[0] }
      for _, x := range cond(kind(part) == "map", keys(part), part) { if !py_holds(whole, x) { return false } }
      return true
  - name: py_sort
    params: [items, key]
    do: |
      if key != nil {
        for _, x := range items { key(x) }
      }
      shuffle(items)
  - name: py_reversed
    params: [sequence]
    do: |
      items := list()
      for _, x := range py_drain(sequence) { insert(items, 0, x) }
      return items
  - name: py_zip
    params: [iterables]
    do: |
      columns, rows := list(), list()
      for _, iterable := range iterables { push(columns, py_drain(iterable)) }
      if len(columns) == 0 { return rows }
      for i := range columns[0] {
        row := list()
        for _, column := range columns {
          if known(i) && known(len(column)) && i >= len(column) { return rows }
          push(row, cond(known(i) && known(len(column)), column[i], element(column)))
        }
        push(rows, tuple(row...))
      }
      return rows
  - name: py_map
    params: [function, iterables]
    do: |
      results := list()
      if len(iterables) == 1 {
        for _, x := range py_drain(iterables[0]) { push(results, function(x)) }
      } else {
        for _, args := range py_zip(iterables) { push(results, apply(function, args)) }
      }
      return results
  - name: py_items
    params: [mapping]
    do: |
      if kind(mapping) != "map" { return many(tuple(each_key(mapping), each(mapping))) }
      pairs := list()
      for key, value := range mapping { push(pairs, tuple(key, value)) }
      return pairs
  # py_update adds a mapping, or a list of pairs, to a dict, and returns the dict.
  - name: py_update
    params: [target, source]
    do: |
      switch {
      case kind(source) == "nil":
      case kind(source) == "map":
        for key, value := range source { put(target, key, value) }
      case kind(source) == "data" || kind(source) == "text":
        put(target, each_key(source), each(source))
      case kind(source) == "object" && get(source, "keys", nil) != nil:
        for _, key := range py_drain(source.keys()) { put(target, key, source[key]) }
      default:
        for _, pair := range py_drain(source) { put(target, pair[0], pair[1]) }
      }
      return target
