package flow

import (
	"math"
	"slices"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/value"
)

const (
	maxDepth      = 320 // frames, of models too
	maxModelDepth = 48  // frames of one model function
	allowance     = 400 // steps for a call that is made when its caller has none left
)

// preparedCall is a call whose operands have been evaluated.
type preparedCall struct {
	callee    *term  // or the receiver
	method    string // the receiver's member to call
	primitive string
	construct bool
	args      arguments
	at        ir.Span
}

func (m *machine) prepare(e *ir.Call) preparedCall {
	call := preparedCall{at: e.Span, construct: e.New}
	switch fn := e.Fn.(type) {
	case *ir.Primitive:
		call.primitive = fn.Name
	case *ir.Field:
		call.callee, call.method = m.eval(fn.X), fn.Name
	default:
		call.callee = m.eval(fn)
	}
	call.args = m.evalArguments(e.Args, call.primitive == "")
	return call
}

func (m *machine) perform(call preparedCall) *term {
	if m.dead {
		return absent
	}
	m.step()
	m.moveTo(call.at)
	switch {
	case call.primitive != "":
		return m.primitive(call.primitive, call.args)
	case call.method != "":
		return m.callMethod(call.callee, call.method, call.args)
	}
	return m.call(call.callee, call.args)
}

func (m *machine) callMethod(receiver *term, name string, args arguments) *term {
	return m.eachPresent(receiver, func(receiver *term) *term {
		if p, ok := receiver.Ref.(*place); ok {
			return m.callMethodThrough(receiver, p, name, args)
		}
		method := m.lookup(receiver, name, true)
		if method == absent {
			return m.callMissing(receiver, name, args)
		}
		if isOpaque(receiver) && m.frame.own && m.ownField(receiver, name) == absent {
			// It only looks like a built-in method.
			if len(m.methodsNamed(receiver, name, args)) > 0 {
				return m.oneOf(m.call(method, args), m.callMissing(receiver, name, args))
			}
			m.handOver(m.describe(receiver)+"."+name, m.argumentData(args))
		}
		return m.call(method, args)
	})
}

// callMethodThrough keeps the pointer as the receiver where the method takes one.
func (m *machine) callMethodThrough(pointer *term, p *place, name string, args arguments) *term {
	target := m.load(p)
	if c := classOf(target); c != nil && !target.Mixed() {
		if f, ok := m.lookup(target, name, true).Ref.(*function); ok && takesPointer(f.fn) && f.owner == c {
			return m.call(f.bound(pointer), args)
		}
	}
	return m.callMethod(target, name, args)
}

func takesPointer(fn *ir.Func) bool {
	return fn.Receiver != nil && fn.Receiver.Var.Type != nil && fn.Receiver.Var.Type.Kind == ir.PointerType
}

// isOpaque reports whether data could be an object of any type.
func isOpaque(v *term) bool {
	return v.May(value.HasOpaque) && v.Sort == value.Any && v.Type == "" && v.Ref == nil
}

// call calls any value.
func (m *machine) call(callee *term, args arguments) *term {
	if m.dead {
		return absent
	}
	return m.eachPresent(callee, func(callee *term) *term {
		switch r := callee.Ref.(type) {
		case *function:
			return m.invoke(r, args)
		case libraryName:
			return m.callLibrary(string(r), args)
		case *place:
			return m.call(m.load(r), args)
		}
		if asClass(callee) != nil {
			return m.instantiate(callee, args)
		}
		if method := m.special(callee, "@call"); method != absent {
			return m.call(method, args)
		}
		return m.callUnknown(m.describe(callee), callee, args)
	})
}

// invoke runs a function's body in a new frame.
func (m *machine) invoke(f *function, args arguments) *term {
	if f.collects != nil {
		m.push(f.cells[0], newTuple(args.at(0), args.at(1)))
		return value.True
	}
	if f.overloads != nil {
		return m.invokeOverload(f, args)
	}
	if f.model != nil && f.self == nil {
		bound := *f
		bound.self, args = m.unboundReceiver(f.model, args)
		f = &bound
	}
	if f.model != nil && f.model.Once {
		return m.callOnce(f, args)
	}
	own := m.isOwn(f.fn)
	if f.model != nil && m.frame.own {
		return m.invokeModel(f, args)
	}
	if own && f.fn.Abstract {
		return m.callMissing(f.self, f.fn.Name, args)
	}
	if own {
		m.noteCall(f.fn)
		if outer := m.recursingFrame(f, args); outer != nil {
			return m.recurse(outer, f, args)
		}
	}
	if m.frame.depth > maxDepth || !f.fn.File.Model && m.steps > m.frame.limit+m.overdraft() || !own && m.frame.depth > maxModelDepth && m.activations(f.fn) > maxModelDepth {
		m.skip(f)
		if !own && !f.fn.File.Model {
			return m.skipTemplate(f, args)
		}
		result := m.callUnknown(f.Describe(), f.self, args)
		result.Mark(value.HasOwn)
		return m.asDeclared(result, f.fn)
	}
	return m.activate(m.newFrame(f, own), args)
}

// overdraft is how far past its limit a frame may still start small calls.
func (m *machine) overdraft() int {
	if m.frame.stack != nil && m.frame.limit-m.frame.firstStep <= allowance {
		return 0
	}
	return 20 * allowance
}

func (m *machine) activations(fn *ir.Func) (count int) {
	for f := m.frame; f != nil; f = f.caller {
		if f.fn() == fn {
			count++
		}
	}
	return count
}

// invokeModel runs a model that the project's code calls.
func (m *machine) invokeModel(f *function, args arguments) *term {
	call, sinks, replies := m.callRecord(), len(m.sinks), m.firstReply
	m.firstReply = len(m.replies)
	call.Modelled = appendNew(call.Modelled, f.model.Name)
	result := m.activate(m.newFrame(f, false), args)
	m.firstReply = replies
	call.Guards = call.Guards || len(f.model.Classes) > 0 && len(m.sinks) == sinks
	if !f.model.Scripted && !m.dead && m.Library.Type(f.model.Name) == nil {
		if functions := args.functions(); len(functions) > 0 && !slices.ContainsFunc(functions, func(v *term) bool { return v.ID == result.ID }) {
			m.escapeFunctions(m.unknown(f.model.Name, m.argumentData(args)...), functions...)
		}
	}
	return result
}

func (m *machine) newFrame(f *function, own bool) *frame {
	caller := m.frame
	next := &frame{
		callee: f, caller: caller, depth: caller.depth + 1, own: own, context: m.here().With(f.fn.ID),
		firstStep: m.steps, limit: caller.limit, stack: caller.stack, site: f.fn.Span,
	}
	if !own {
		return next
	}
	if left := caller.limit - m.steps; caller.own || left < allowance {
		next.limit = m.steps + max(left-left/8, allowance)
	}
	next.stack = &Stack{Func: f.fn, From: m.at, Caller: caller.stack, Doubt: m.doubt}
	next.visit, next.tails = m.noteVisit(next.stack), m.tailCalls(f.fn)
	m.enterHandler(next)
	return next
}

// activate runs a frame to its end, and returns to the caller.
func (m *machine) activate(f *frame, args arguments) *term {
	caller, at := m.snapshot(), m.at
	m.frame = f
	f.signature = signature(f.callee.self, args)
	if f.isHandler {
		m.inHandler++
		defer func() { m.inHandler-- }()
	}
	progress, oldestWritten := m.progress(), m.oldestWritten
	f.firstSerial, m.oldestWritten = m.serial, math.MaxUint64
	result := m.runBody(args)
	if f.recursed {
		result = m.rerun(caller, progress, args, result)
	}
	if m.oldestWritten > f.firstSerial && m.heap != caller.heap && !m.dead && !m.booting && len(m.waiting) == progress.waiting {
		m.dropGarbage(caller.heap, result)
	}
	m.frame, m.at, m.oldestWritten = f.caller, at, min(oldestWritten, m.oldestWritten)
	if m.dead {
		result = absent
	}
	m.locals, m.ownsLocals = caller.locals, false
	for _, thrown := range f.exits {
		thrown.state.locals = caller.locals
		m.frame.exits = append(m.frame.exits, thrown)
	}
	return result
}

// runBody binds the arguments and runs the current frame. It leaves only throws among the exits.
func (m *machine) runBody(args arguments) *term {
	f := m.frame
	fn := f.fn()
	m.locals, m.ownsLocals = make([]*term, len(fn.Vars)), true
	f.exits, f.deferred, f.site = nil, nil, fn.Span
	if f.own {
		m.at = ir.Site{Func: fn, Span: fn.Span}
	}
	if fn.Generator {
		f.yields = m.newObject(kindList)
	}
	m.bind(f.callee, args)
	for _, named := range fn.ResultVars {
		m.setVar(named, m.zero(declaredType{named.Type, fn.File}, false, 0))
	}
	if fn.Broken {
		m.brokenBody(args)
	}
	m.block(fn.Body)
	m.makeTailCalls()
	returns := m.takeExits(0, exitTarget{kind: returning})
	m.noteReplies(returns)
	result := m.land(returns, nothing)
	if len(f.deferred) > 0 {
		result = m.unwind(result)
	}
	f.exits = slices.DeleteFunc(f.exits, func(e exit) bool { return e.kind != throwing })
	if fn.Generator {
		if m.dead && f.lastYield.locals != nil {
			m.state = f.lastYield
		}
		return f.yields
	}
	if fn.Broken {
		return m.oneOf(result, m.unknown("a syntax error in "+fn.QualifiedName(), m.argumentData(args)...))
	}
	return m.annotateResults(result, fn)
}

// unwind runs the deferred calls on the way out, with and without a panic.
func (m *machine) unwind(result *term) *term {
	m.handlers--
	panics := m.takeExits(0, exitTarget{kind: throwing})
	if m.dead && len(panics) == 0 && m.lastStand.locals != nil {
		// It never returns, but what it defers still decides what a panic loses.
		m.state = m.lastStand
		m.locals = make([]*term, len(m.frame.fn().Vars))
		m.runDeferred(nil)
		m.dead = true
		return absent
	}
	m.runDeferred(nil)
	result = m.namedResults(result)
	returned := m.snapshot()
	m.dead = true
	if thrown := m.land(panics, nil); !m.dead && !m.runDeferred(thrown) {
		if m.handlers == 0 {
			m.stop()
		}
		m.leave(throwing, nil, thrown)
	}
	recovered := m.namedResults(absent)
	return m.join(returned, result, m.snapshot(), recovered)
}

func (m *machine) namedResults(otherwise *term) *term {
	named := m.frame.fn().ResultVars
	if len(named) == 0 || m.dead {
		return otherwise
	}
	results := make([]*term, len(named))
	for i, v := range named {
		results[i] = m.getVar(v)
	}
	if len(results) == 1 {
		return results[0]
	}
	return newTuple(results...)
}

func (m *machine) annotateResults(result *term, fn *ir.Func) *term {
	if !m.frame.own || !m.Traits.Static || m.dead {
		return result
	}
	if len(fn.ResultVars) > 0 && len(m.frame.deferred) == 0 {
		result = m.namedResults(result)
	}
	return m.asDeclared(result, fn)
}

// asDeclared gives a function's results their declared types, where those are enforced.
func (m *machine) asDeclared(result *term, fn *ir.Func) *term {
	if !m.Traits.Static {
		return result
	}
	if len(fn.Results) == 1 {
		return m.annotate(result, declaredType{fn.Results[0], fn.File})
	}
	if len(fn.Results) == 0 {
		return result
	}
	results := slices.Clone(m.unpack(result, len(fn.Results)))
	for i, declared := range fn.Results {
		results[i] = m.annotate(results[i], declaredType{declared, fn.File})
	}
	return newTuple(results...)
}

// invokeOverload calls each function of one name that may take the arguments.
func (m *machine) invokeOverload(f *function, args arguments) *term {
	candidates := m.bestOverloads(f.overloads, args)
	var try func(candidates []*ir.Func) *term
	try = func(candidates []*ir.Func) *term {
		chosen := *f
		chosen.fn, chosen.overloads, chosen.cells = candidates[0], nil, f.owner.cellsOf(candidates[0])
		if len(candidates) == 1 {
			return m.invoke(&chosen, args)
		}
		return m.fork(m.maybe(), func() *term { return m.invoke(&chosen, args) }, func() *term { return try(candidates[1:]) })
	}
	return try(candidates)
}

// bestOverloads returns the functions whose parameters fit the arguments best.
func (m *machine) bestOverloads(overloads []*ir.Func, args arguments) (best []*ir.Func) {
	bestFit := refuted
	for _, fn := range overloads {
		fit := verdictOf(accepts(fn, args))
		for i, param := range fn.Params {
			if fit != refuted && i < len(args.positional) && param.Kind == ir.Positional && args.positional[i].Sort != value.Nil {
				fit = min(fit, m.decide(m.hasType(args.positional[i], declaredType{param.Var.Type, fn.File})))
			}
		}
		if fit > bestFit {
			best, bestFit = nil, fit
		}
		if fit == bestFit && (fit != refuted || accepts(fn, args)) {
			best = append(best, fn)
		}
	}
	if best == nil {
		return overloads
	}
	return best
}
