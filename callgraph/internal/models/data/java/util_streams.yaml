language: java
library: Optional, streams and collectors. A stream is the list of its elements, and a collector is a function of that list
reference: https://docs.oracle.com/en/java/javase/21/docs/api/java.base/java/util/stream/package-summary.html

aliases:
  java.util.stream.IntStream: java.util.stream.Stream
  java.util.stream.LongStream: java.util.stream.Stream
  java.util.OptionalInt: java.util.Optional
  java.util.OptionalLong: java.util.Optional
  java.util.OptionalDouble: java.util.Optional

types:
  - {name: java.util.Optional}
  - {name: java.util.stream.Stream, extends: [java.util.List]}

functions:
  - {name: [java.util.Optional.of, java.util.Optional.ofNullable, java.util.Optional.empty], params: [x], do: return java_optional(x)}
  - {name: java.util.Optional.isPresent, do: return java_held(self) != nil}
  - {name: java.util.Optional.isEmpty, do: return java_held(self) == nil}
  - name: [java.util.Optional.get, java.util.Optional.getAsInt, java.util.Optional.getAsLong, java.util.Optional.getAsDouble, java.util.Optional.orElseThrow]
    params: [failure]
    do: |
      x := java_held(self)
      if x == nil { throw(cond(failure == nil, java_error("java.util.NoSuchElementException", "No value present"), failure())) }
      return x
  - {name: java.util.Optional.orElse, params: [other], do: 'x := java_held(self); return cond(x == nil, other, x)'}
  - {name: java.util.Optional.orElseGet, params: [other], do: 'x := java_held(self); return cond(x == nil, other(), x)'}
  - {name: java.util.Optional.or, params: [other], do: 'return cond(java_held(self) == nil, other(), self)'}
  - {name: java.util.Optional.map, params: [f], do: 'x := java_held(self); return java_optional(cond(x == nil, nil, f(x)))'}
  - {name: java.util.Optional.flatMap, params: [f], do: 'x := java_held(self); return cond(x == nil, self, f(x))'}
  - {name: java.util.Optional.filter, params: [wanted], do: 'x := java_held(self); return java_optional(cond(x != nil && wanted(x), x, nil))'}
  - name: [java.util.Optional.ifPresent, java.util.Optional.ifPresentOrElse]
    params: [f, otherwise]
    do: if x := java_held(self); x != nil { f(x) } else if otherwise != nil { otherwise() }
  - {name: java.util.Optional.stream, do: 'x := java_held(self); return cond(x == nil, list(), list(x))'}
  - {name: java.util.Optional.toString, do: 'return concat("Optional[", java_text(java_held(self)), "]")'}

  - {name: [java.util.stream.Stream.of, java.util.stream.Stream.empty], params: ["*items"], do: return java_list(java_array_or(items))}
  - {name: java.util.stream.Stream.ofNullable, params: [x], do: return java_optional(x).stream()}
  - {name: java.util.stream.Stream.concat, params: [a, b], do: 'all := java_list(a); java_add_all(all, b); return all'}
  - {name: java.util.stream.Stream.generate, params: [f], do: return many(f())}
  - {name: java.util.stream.Stream.range, params: [from, to], do: 'all := list(); for i := from; i < to; i++ { push(all, i) }; return all'}
  - {name: java.util.stream.Stream.rangeClosed, params: [from, to], do: 'return lib("java.util.stream.Stream.range")(from, to + 1)'}
  - {name: [java.util.stream.StreamSupport.stream], params: [source], do: return java_list(source)}
  - {name: java.lang.Iterable.spliterator, do: return java_list(self)}
  - name: [java.util.List.map, java.util.List.mapToObj, java.util.List.mapToInt, java.util.List.mapToLong, java.util.List.mapToDouble]
    params: [f]
    do: return java_map(self, f)
  - {name: java.util.List.flatMap, params: [f], do: 'all := list(); for _, x := range self { java_add_all(all, f(x)) }; return all'}
  - {name: java.util.List.filter, params: [wanted], do: 'return java_filter(self, wanted)'}
  - {name: java.util.List.takeWhile, params: [wanted], do: 'kept := list(); for _, x := range self { if !wanted(x) { break }; push(kept, x) }; return kept'}
  - {name: java.util.List.dropWhile, params: [unwanted], do: 'kept := list(); for _, x := range self { if len(kept) > 0 || !unwanted(x) { push(kept, x) } }; return kept'}
  # A queue's peek takes no function.
  - {name: java.util.List.peek, params: [f], do: 'if f == nil { return at(self, 0, nil) }; self.forEach(f); return self'}
  - {name: java.util.List.sorted, params: [order], do: 'return java_sort(java_list(self), order)'}
  - {name: java.util.List.distinct, do: return java_list(set(self...))}
  - {name: java.util.List.limit, params: [n], do: 'return self[:min(n, len(self))]'}
  - {name: java.util.List.skip, params: [n], do: 'return self[min(n, len(self)):]'}
  - {name: [java.util.List.toList, java.util.List.boxed, java.util.List.parallel, java.util.List.sequential], do: return java_list(self)}
  - {name: java.util.List.close}
  - {name: java.util.List.count, do: return len(self)}
  - {name: java.util.List.sum, do: return java_count(contents(self))}
  - {name: java.util.List.average, do: 'return java_optional(oneof(number(contents(self)), nil))'}
  - {name: java.util.List.anyMatch, params: [test], do: 'for _, x := range self { if test(x) { return true } }; return false'}
  - {name: java.util.List.allMatch, params: [test], do: 'for _, x := range self { if !test(x) { return false } }; return true'}
  - {name: java.util.List.noneMatch, params: [test], do: 'for _, x := range self { if test(x) { return false } }; return true'}
  - {name: [java.util.List.findFirst, java.util.List.findAny], do: 'return java_optional(at(self, 0, nil))'}
  - {name: [java.util.List.min, java.util.List.max], params: [order], do: return self.sorted(order).findFirst()}
  - name: java.util.List.reduce
    params: [total, f]
    do: |
      if f == nil { return java_optional(self.reduce(nil, func(a, b) { return cond(a == nil, b, total(a, b)) })) }
      for _, x := range self { total = f(total, x) }
      return total
  - name: java.util.List.collect
    params: [collector, add]
    do: |
      if add == nil { return collector(self) }
      made := collector()
      for _, x := range self { add(made, x) }
      return made

  - {name: [java.util.stream.Collectors.toList, java.util.stream.Collectors.toUnmodifiableList], do: return java_list}
  - {name: [java.util.stream.Collectors.toSet, java.util.stream.Collectors.toUnmodifiableSet], do: 'return func(items) { return set(items...) }'}
  - {name: java.util.stream.Collectors.toCollection, params: [create], do: 'return func(items) { made := create(); made.addAll(items); return made }'}
  - {name: java.util.stream.Collectors.counting, do: 'return func(items) { return len(items) }'}
  - {name: java.util.stream.Collectors.mapping, params: [f, next], do: 'return func(items) { return next(java_map(items, f)) }'}
  - {name: java.util.stream.Collectors.collectingAndThen, params: [first, finish], do: 'return func(items) { return finish(first(items)) }'}
  - name: java.util.stream.Collectors.joining
    params: ['separator=""', 'prefix=""', 'suffix=""']
    do: return func(items) { return concat(prefix, join(java_map(items, java_text), separator), suffix) }
  - name: [java.util.stream.Collectors.toMap, java.util.stream.Collectors.toUnmodifiableMap, java.util.stream.Collectors.toConcurrentMap]
    params: [key, value, merge]
    do: |
      return func(items) {
        made := dict()
        for _, x := range items { if merge == nil { put(made, key(x), value(x)) } else { made.merge(key(x), value(x), merge) } }
        return made
      }
  - name: [java.util.stream.Collectors.groupingBy, java.util.stream.Collectors.partitioningBy]
    params: [key, "*rest"]
    do: |
      return func(items) {
        groups := dict()
        for _, x := range items { push(groups.computeIfAbsent(key(x), func(k) { return list() }), x) }
        if len(rest) > 0 { groups.replaceAll(func(k, group) { return rest[len(rest)-1](group) }) }
        return groups
      }

helpers:
  - {name: java_optional, params: [x], do: 'return object("java.util.Optional", "value", x)'}
  # An Optional that came from elsewhere is data, and stands for what it holds.
  - {name: java_held, params: [optional], do: 'return cond(kind(optional) == "object", optional.value, oneof(typed(optional, ""), nil))'}
