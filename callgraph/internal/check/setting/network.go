package setting

import (
	"net"
	"net/netip"
	"slices"

	"assay/callgraph/internal/check"
	"assay/callgraph/internal/check/usage"
	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

const (
	everywhere = "the server listens on every interface"
	exposed    = "the server that listens at %s can be reached from a network that is not meant to reach it"
)

func (s scene) addresses() (rulings []check.Ruling) {
	for _, address := range s.arguments(usage.Address) {
		if pair, ok := address.(*ir.Composite); ok && pair.Kind == ir.Tuple && len(pair.Items) > 0 {
			address = pair.Items[0].Value
		}
		values := s.values(address)
		all := func(is func(netip.Addr) bool) bool {
			return !slices.ContainsFunc(values, func(v *value.Value) bool { return !is(hostOf(v)) })
		}
		switch {
		case values == nil:
		case all(netip.Addr.IsLoopback):
			rulings = append(rulings, s.safe(address, "the server listens on the loopback interface alone"))
		case all(netip.Addr.IsUnspecified):
			rulings = append(rulings, s.listensEverywhere(address))
		default:
			rulings = append(rulings, gap(s.doubtful(address, "the deployment chooses where the server listens", exposed)))
		}
	}
	if rulings == nil {
		return s.wildcards()
	}
	return rulings
}

func (s scene) listensEverywhere(address ir.Expr) check.Ruling {
	if launchers := s.launchers(); launchers != nil {
		return gap(s.doubtful(address, everywhere+", which what "+launchers[0]+" starts may need to", exposed))
	}
	return gap(s.unsafe(address, everywhere))
}

// wildcards judges the address of every interface where it is written apart from the call that listens.
func (s scene) wildcards() (rulings []check.Ruling) {
	for _, node := range s.nodes {
		text, _ := usage.Text(node)
		if address, err := netip.ParseAddr(text); err != nil || !address.IsUnspecified() {
			continue
		}
		literal := node.(ir.Expr)
		_, named := s.code.Parent(literal).(*ir.Assign)
		if named && slices.ContainsFunc(s.code.Follow(literal), func(use usage.Use) bool { return s.listensOn(use, text) }) {
			rulings = append(rulings, s.listensEverywhere(literal))
		} else {
			rulings = append(rulings, gap(s.doubtful(literal, "the address stands for every interface, if a server listens on it", exposed)))
		}
	}
	return rulings
}

// listensOn reports whether a use is a call that always listens on the host.
func (s scene) listensOn(use usage.Use, host string) bool {
	call, ok := use.Node.(*ir.Call)
	return ok && use.Role == usage.Address && slices.ContainsFunc(s.code.Arguments(call, usage.Address), func(address ir.Expr) bool {
		values := usage.Alternatives(s.code.Samples(address)...)
		return values != nil && !slices.ContainsFunc(values, func(v *value.Value) bool { return hostOf(v).String() != host })
	})
}

// hostOf returns the zero address if the host is not known.
func hostOf(v *value.Value) netip.Addr {
	host, ok := v.AsText()
	if !ok {
		return netip.Addr{}
	}
	if bare, _, err := net.SplitHostPort(host); err == nil {
		host = bare
	}
	switch host {
	case "":
		return netip.IPv4Unspecified()
	case "localhost":
		return netip.IPv6Loopback()
	}
	address, _ := netip.ParseAddr(host)
	return address
}

func (s scene) timeouts() (rulings []check.Ruling) {
	for _, node := range s.nodes {
		for _, t := range known().Timeouts {
			if name := s.makes(node, t.Of); name != "" {
				rulings = append(rulings, gap(s.timeout(node, name, t.Options)))
			}
		}
		for _, o := range optionsOf(node) {
			if slices.Contains(known().Limits, o.name) {
				rulings = append(rulings, gap(s.timeout(node, "the connection", []string{o.name})))
			}
		}
	}
	return rulings
}

// makes returns which of the functions a node calls, or of the types it builds.
func (s scene) makes(node ir.Node, among []string) string {
	switch n := node.(type) {
	case *ir.Call:
		return s.callee(n, among)
	case *ir.Composite:
		for _, v := range s.values(n) {
			if slices.Contains(among, v.Type) {
				return v.Type
			}
		}
	}
	return ""
}

func (s scene) timeout(node ir.Node, name string, names []string) check.Ruling {
	const claim = "a slow peer can hold the connection at %s open without limit"
	unlimited := func(v *value.Value) bool { return v.Kind == value.Constant && (!v.Const.Truth() || v.Const.Int < 0) }
	unsettled := false
	for _, o := range optionsOf(node) {
		if !slices.Contains(names, o.name) {
			continue
		}
		values := s.values(o.value)
		limited := func(v *value.Value) bool {
			return !unlimited(v) && v.Kind != value.Unknown && !usage.From(value.Caller)(v)
		}
		if values != nil && !slices.ContainsFunc(values, func(v *value.Value) bool { return !limited(v) }) {
			return s.safe(node, o.name+" limits how long "+name+" waits")
		}
		unsettled = unsettled || slices.ContainsFunc(values, func(v *value.Value) bool { return !unlimited(v) })
	}
	if call, ok := node.(*ir.Call); ok {
		unsettled = unsettled || slices.ContainsFunc(call.Args, func(arg ir.Arg) bool { return arg.Spread == ir.SpreadMap })
	} else if _, built := node.(*ir.Composite); built {
		for _, option := range names {
			if writes := s.code.Writes(option); writes != nil {
				return s.doubtful(node, name+" is made with no time-out, but "+option+" is assigned elsewhere", claim, s.code.Site(writes[0]))
			}
		}
	}
	if unsettled {
		return s.doubtful(node, "whether "+name+" has a time-out depends on other code", claim)
	}
	return s.unsafe(node, name+" has no time-out, so a slow peer holds it without limit")
}
