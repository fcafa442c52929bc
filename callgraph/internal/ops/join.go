package ops

import (
	"path"
	"slices"
	"strings"
	"sync"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

// joining ends a part with a slash, unless it is empty.
var joining = sync.OnceValue(func() *rewriting { return exactly(shape.Alt(keep(``), shape.Seq(keep(`.+`), write("/")))) })

func joinedParts(parts []*shape.Shape) []*shape.Shape {
	parts = slices.Clone(parts)
	for i, part := range parts {
		parts[i] = joining().image(part)
	}
	return parts
}

func joinImage(parts ...*shape.Shape) *shape.Shape {
	joined := shape.Concat(joinedParts(parts)...)
	return shape.Union(cleaning().image(joined.Minus(shape.Empty)), shape.Intersect(joined, shape.Empty))
}

func joinPreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	joined := shape.Union(cleaning().preimage(result), shape.Intersect(result, shape.Empty))
	return joining().preimage(between(joined, joinedParts(a.shapes()), i))
}

func resolve(a arguments) (value.Const, bool) {
	parts, ok := a.texts()
	joined := ""
	for _, part := range parts {
		if path.IsAbs(part) {
			joined = ""
		}
		joined += pick(joined == "" || strings.HasSuffix(joined, "/"), "", "/") + part
	}
	return text(joined), ok
}

// slashing ends a path with a slash, unless it is empty or has one.
var slashing = sync.OnceValue(func() *rewriting { return exactly(shape.Alt(keep(`(.*/)?`), shape.Seq(keep(`.*[^/]`), write("/")))) })

func resolveImage(parts []*shape.Shape) *shape.Shape {
	joined, absolute := shape.Empty, like(`/.*`)
	for _, part := range parts {
		joined = shape.Union(shape.Intersect(part, absolute), shape.Concat(slashing().image(joined), part.Minus(absolute)))
	}
	return joined
}

func resolvePreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	parts, absolute := a.shapes(), like(`/.*`)
	for _, later := range slices.Backward(parts[i+1:]) {
		if shape.Intersect(later, absolute).Meets(result) {
			return nil
		}
		result = slashing().preimage(result.Before(later.Minus(absolute)))
	}
	return shape.Union(shape.Intersect(result, absolute), result.After(slashing().image(resolveImage(parts[:i]))).Minus(absolute))
}

func components(p string) []string {
	return slices.DeleteFunc(strings.Split(path.Clean(p), "/"), func(name string) bool { return name == "" || name == "." })
}

// route returns the steps from base to p, if they do not depend on the working folder.
func route(base, p string) ([]string, bool) {
	from, to := components(base), components(p)
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	return append(slices.Repeat([]string{".."}, len(from)), to...), path.IsAbs(base) == path.IsAbs(p) && !slices.Contains(from, "..")
}

func relative(a arguments) (value.Const, bool) {
	paths, ok := a.texts()
	if !ok {
		return declined()
	}
	steps, ok := route(paths[0], paths[1])
	return text(path.Clean(strings.Join(steps, "/"))), ok
}

func within(p, dir string) bool {
	steps, ok := route(dir, p)
	return ok && !slices.Contains(steps, "..")
}

// reached returns the paths that clean to one of the steps from one of the bases.
func reached(bases, steps *shape.Shape) *shape.Shape {
	return cleaning().preimage(joinImage(bases, shape.Intersect(steps, like(relativePath))))
}

func relativePreimage(result *shape.Shape, a arguments, i int) *shape.Shape {
	if i != 1 {
		return nil
	}
	return reached(a.shape(0), result)
}

func withinBranch(holds bool, a arguments, i int) *shape.Shape {
	if !holds || i != 0 {
		return nil
	}
	return reached(a.shape(1), like(climbing).Complement())
}
