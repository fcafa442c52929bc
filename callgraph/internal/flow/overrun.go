package flow

import (
	"assay/callgraph/internal/value"
)

// Skipping calls does not bound a function whose own statements work on huge
// values. Once such a one is past its limit it is given up, and counts as skipped.

const (
	heavyEffort = maxLeaves // of one operation
	maxOverrun  = 2_000     // steps
)

// strain charges for an operation on large values.
func (m *machine) strain(effort int) {
	if m.charge(effort); effort < heavyEffort {
		return
	}
	m.step()
	f := m.frame
	for !f.own && f.caller != nil {
		f = f.caller
	}
	if f.dispensable && m.steps > f.limit+maxOverrun && !m.isIndispensable(f.callee, arguments{}) {
		m.givenUp = f
		panic(abandoned{})
	}
}

// activateOwn runs a call of the project's function, or else skips it.
func (m *machine) activateOwn(f *frame, args arguments) (result *term) {
	if f.isHandler || f.fn().Synthetic() || !f.caller.own && m.inHandler == 0 && !m.booting && m.possibleDepth == 0 {
		return m.activate(f, args)
	}
	callee, before, threads, at := f.callee, m.snapshot(), m.threads, m.at
	doubt, possibleDepth, rendering, embedding, inHandler := m.doubt, m.possibleDepth, len(m.rendering), len(m.embedding), m.inHandler
	f.dispensable = true
	defer func() {
		if m.givenUp != f {
			return
		}
		recover()
		threads.exposures = m.exposures
		m.givenUp, m.state, m.threads, m.frame, m.at, m.oldestWritten = nil, before, threads, f.caller, at, 0
		m.doubt, m.possibleDepth, m.rendering, m.embedding, m.inHandler = doubt, possibleDepth, m.rendering[:rendering], m.embedding[:embedding], inHandler
		result = m.skipCall(callee, args)
	}()
	return m.activate(f, args)
}

// skipCall stands for a call that is not followed.
func (m *machine) skipCall(f *function, args arguments) *term {
	m.skip(f, m.boundsOf(f, args))
	if !m.isOwn(f.fn) && !f.fn.File.Model {
		return m.skipTemplate(f, args)
	}
	result := m.callUnknown(f.Describe(), f.self, args)
	result.Mark(value.HasOwn)
	return m.asDeclared(result, f.fn)
}
