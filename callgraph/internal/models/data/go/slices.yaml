language: go
library: slices, maps, sort, cmp and math
reference: https://pkg.go.dev/slices

aliases:
  golang.org/x/exp/slices: slices
  golang.org/x/exp/maps: maps

values:
  - {name: [math.MaxInt, math.MaxInt64], value: "9223372036854775807"}
  - {name: math.MaxInt32, value: "2147483647"}
  - {name: math.MinInt32, value: "-2147483648"}
  - {name: math.MaxUint32, value: "4294967295"}
  - {name: math.MaxUint16, value: "65535"}
  - {name: math.MaxInt16, value: "32767"}
  - {name: math.MaxUint8, value: "255"}
  - {name: [math.MinInt, math.MinInt64], value: "-9223372036854775807 - 1"}
  - {name: math.MinInt16, value: "-32768"}
  - {name: math.MaxInt8, value: "127"}
  - {name: math.MinInt8, value: "-128"}
  - {name: [math.MaxUint, math.MaxUint64], value: "wrap(-1, 64)"}

functions:
  - {name: slices.Contains, params: [xs, x], do: "return xs != nil && contains(xs, x)"}
  - {name: slices.Index, params: [xs, x], do: "return cond(xs != nil && contains(xs, x), go_count(), -1)"}
  - {name: slices.BinarySearch, params: [xs, x], do: "return go_count(), xs != nil && contains(xs, x)"}
  - {name: slices.ContainsFunc, params: [xs, f], do: "for _, x := range xs { if f(x) { return true } }; return false"}
  - {name: slices.IndexFunc, params: [xs, f], do: "for i, x := range xs { if f(x) { return i } }; return -1"}
  - {name: [slices.Clone, slices.Grow, slices.Clip, slices.All, maps.All], params: [xs], do: return copy(xs)}
  - {name: [slices.Values, slices.Collect], params: [xs], do: "return go_extend(nil, xs)"}
  - {name: [slices.Sorted, slices.Backward], params: [xs], do: "out := go_list(xs); shuffle(out); return out"}
  - {name: [slices.Compact, slices.Delete], params: [xs], do: return many(element(go_list(xs)))}
  - {name: slices.DeleteFunc, params: [xs, f], do: "out := list(); for _, x := range xs { if !f(x) { push(out, x) } }; return out"}
  - {name: slices.Insert, params: [xs, i, "*more"], do: "return go_extend(go_extend(go_list(xs)[:i], more), go_list(xs)[i:])"}
  - {name: slices.Concat, params: ["*lists"], do: "out := list(); for _, xs := range lists { out = go_extend(out, xs) }; return out"}
  - {name: [slices.Min, slices.Max], params: [xs], returns: element(xs)}
  - {name: [slices.Equal, maps.Equal, reflect.DeepEqual], params: [a, b], do: "return check(contents(a), contents(b))"}
  - {name: [slices.Sort, slices.Reverse, sort.Strings, sort.Ints, sort.Float64s], params: [xs], do: "if xs != nil { shuffle(xs) }"}
  - name: [slices.SortFunc, slices.SortStableFunc]
    params: [xs, compare]
    do: if xs { shuffle(xs); compare(element(xs), element(xs)) }
  - {name: [sort.Slice, sort.SliceStable], params: [xs, less], do: "if xs { shuffle(xs); less(go_count(), go_count()) }"}
  - {name: [sort.Sort, sort.Stable], params: [xs], do: "if xs.Len() > 1 && xs.Less(go_count(), go_count()) { xs.Swap(go_count(), go_count()) }"}
  - {name: maps.Keys, params: [m], do: "return cond(m == nil, list(), keys(m))"}
  - {name: maps.Values, params: [m], do: "return go_extend(nil, m)"}
  - {name: maps.Clone, params: [m], do: return copy(m)}
  - {name: maps.Copy, params: [to, from], do: "for key, value := range from { to[key] = value }"}
  - {name: cmp.Or, params: ["*xs"], do: "for _, x := range xs { if x { return x } }; return xs[0]"}

  - {name: math.Abs, params: [x], returns: abs(x)}
  - {name: math.Min, params: [a, b], returns: "min(a, b)"}
  - {name: math.Max, params: [a, b], returns: "max(a, b)"}
  - name: [math.Floor, math.Ceil, math.Round, math.Trunc, math.Sqrt, math.Pow, math.Log, math.Log2, math.Log10, math.Exp, math.Mod, math.Inf]
    params: ["*xs"]
    returns: number(xs...)
  - {name: [math.IsNaN, math.IsInf], returns: maybe()}
