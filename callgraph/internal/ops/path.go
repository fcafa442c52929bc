package ops

import (
	"path"
	"strings"
	"sync"

	"assay/callgraph/internal/shape"
	"assay/callgraph/internal/value"
)

var pathOps = []Op{
	{
		form: "path_join(a...)", Sort: value.Text, doc: "Go's `path.Join`: the parts that are not empty, joined and cleaned",
		eval:  func(a arguments) (value.Const, bool) { parts, ok := a.texts(); return text(path.Join(parts...)), ok },
		image: func(a arguments) *shape.Shape { return joinImage(a.shapes()...) }, preimage: joinPreimage,
	},
	{
		form: "path_resolve(a...)", Sort: value.Text, doc: "Python's `os.path.join`: an absolute part starts again, and nothing is cleaned",
		eval: resolve, image: func(a arguments) *shape.Shape { return resolveImage(a.shapes()) }, preimage: resolvePreimage,
	},
	pathFunction("path_clean(p, dialect?)", "without `.`, inner `..` and doubled slashes. Here and below the dialect is Go's, or `\"python\"`",
		reading{path.Clean, cleaning}, reading{normpath, normalising}),
	{
		form: "path_abs(p)", Sort: value.Text, doc: "made absolute and cleaned; evaluated only if it was absolute",
		eval: onText(func(p string, _ arguments) (string, bool) {
			return path.Clean(p), path.IsAbs(p) && path.Clean(p) == normpath(p)
		}),
		rewrite: fixed(sync.OnceValue(func() *rewriting {
			anchor := shape.Alt(keep(`/.*`), shape.Seq(shape.Write(like(`/(`+pathName+`/)*`)), keep(`|[^/].*`)))
			return roughly(anchor, shape.Alt(keepAny, shape.Seq(drop(`/`), keep(`/.*`)))).then(normalising())
		})),
	},
	pathFunction("path_base(p, dialect?)", "the last component, which may be `..`. Go ignores trailing slashes",
		reading{path.Base, sync.OnceValue(func() *rewriting {
			return exactly(shape.Alt(shape.Seq(drop(`(.*/)?`), keep(`[^/]+`), drop(`/*`)), shape.Seq(keep(`/`), drop(`/*`)), write(".")))
		})},
		reading{func(p string) string { _, base := path.Split(p); return base }, func() *rewriting { return exactly(cut("/", true, false)) }}),
	pathFunction("path_dir(p, dialect?)", "all but the last component. Go cleans it",
		reading{path.Dir, func() *rewriting { return exactly(shape.Seq(keep(`(.*/)?`), drop(`[^/]*`))).then(cleaning()) }},
		reading{dirname, func() *rewriting {
			return exactly(shape.Seq(shape.Alt(keep(`/*`), shape.Seq(keep(`.*[^/]`), drop(`/+`))), drop(`[^/]*`)))
		}}),
	pathFunction("path_ext(p, dialect?)", "from the last dot of the last component. Python ignores leading dots",
		reading{path.Ext, func() *rewriting { return extension(`.*`) }},
		reading{splitext, func() *rewriting { return extension(`.*[^/.]\.*`) }}),
	{form: "path_rel(base, p)", Sort: value.Text, doc: "the clean path that leads from `base` to `p`", eval: relative, image: always(relativePath), preimage: relativePreimage},
	{
		form: "safe_filename(s)", Sort: value.Text, doc: "Werkzeug's `secure_filename`",
		eval: onText(safeFilename), image: always(`([-[:alnum:]]([-\w.]*[-[:alnum:]])?)?`),
	},
	decided(Op{form: "path_is_abs(p)", Sort: value.Bool, doc: "`p` starts with a slash"}, func(arguments) verdict { return exactlyOf(like(`/.*`)) }),
	decided(Op{
		form: "path_is_local(p)", Sort: value.Bool, doc: "Go's `filepath.IsLocal`: relative, not empty, and never above its start",
		eval: func(a arguments) (value.Const, bool) { p, ok := a.text(0); return truth(p != "" && within(p, ".")), ok },
	}, func(arguments) verdict {
		possible := shape.Intersect(like(`.+`), cleaning().preimage(like(climbing+`|/.*`).Complement()))
		return verdict{like(`[^/].*`).Minus(like(`(.*/)?` + climbing)), possible}
	}),
	{
		form: "path_within(p, dir)", Sort: value.Bool, doc: "once both are cleaned, `p` is `dir` or lies under it",
		eval: onTexts(truth, within), branch: withinBranch,
	},
}

// Patterns of clean paths.
const (
	pathName     = `(?:[^/.][^/]*|\.[^/.][^/]*|\.\.[^/]+)`
	climbing     = `\.\.(/.*)?`
	relativePath = `\.|(\.\./)*(\.\.|` + pathName + `(/` + pathName + `)*)`
)

// reading is what one library makes of a path.
type reading struct {
	apply   func(string) string
	rewrite func() *rewriting
}

func pathFunction(form, doc string, golang, python reading) Op {
	return Op{
		form: form, Sort: value.Text, doc: doc,
		eval: onText(func(p string, a arguments) (string, bool) {
			return pick(a.is(1, "python"), python, golang).apply(p), true
		}),
		rewrite: func(a arguments) *rewriting {
			if !a.settled(1) {
				return nil
			}
			return pick(a.is(1, "python"), python, golang).rewrite()
		},
	}
}

// cleanStages work on components that each end in a slash. Which name a .. takes
// back is not a regular question: it is exact to a depth, and generous below that.
func cleanStages(root shape.Rule) *rewriting {
	const exactDepth = 2
	name, up, noise := like(pathName+`/`), like(`\.\./`), like(`\.?/`)
	undone := shape.Concat(name, like(`(.*/)?`), up)
	for range exactDepth {
		undone = shape.Concat(name, shape.Union(noise, undone).Star(), up)
	}
	skip := shape.Drop(shape.Union(noise, undone))
	names := shape.Many(skip, shape.Keep(name))
	fromRoot := shape.Seq(root, shape.Many(skip, shape.Drop(up)), names)
	fromHere := shape.Seq(drop(`\./`), shape.Many(skip, shape.Keep(up)), names)
	return roughly(
		shape.Seq(shape.Alt(keep(`/.*`), shape.Seq(write("./"), keep(`|[^/].*`))), write("/")),
		shape.Alt(fromRoot, fromHere),
		shape.Alt(shape.Seq(keep(`.*[^/]`), drop(`/`)), keep(`//?`), write(".")))
}

var (
	cleaning = sync.OnceValue(func() *rewriting { return cleanStages(keep(`/`)) })
	// POSIX lets a path start with exactly two slashes, and Python keeps them.
	normalising = sync.OnceValue(func() *rewriting { return cleanStages(keep(`//?`)) })
)

func normpath(p string) string {
	return pick(strings.HasPrefix(p, "//") && !strings.HasPrefix(p, "///"), "/", "") + path.Clean(p)
}

func dirname(p string) string {
	dir, _ := path.Split(p)
	trimmed := strings.TrimRight(dir, "/")
	return pick(trimmed == "", dir, trimmed)
}

func splitext(p string) string {
	_, base := path.Split(p)
	return path.Ext(strings.TrimLeft(base, "."))
}

func extension(stem string) *rewriting {
	const ext = `\.[^/.]*`
	return exactly(shape.Alt(shape.Seq(drop(stem), keep(ext)), shape.Drop(like(stem+ext).Complement())))
}

// safeFilename declines what Unicode normalisation might change.
func safeFilename(s string, _ arguments) (string, bool) {
	words := strings.FieldsFunc(s, like(`[/`+pythonSpace+`]`).Alphabet().Has)
	allowed := like(`[-\w.]`).Alphabet()
	name := strings.Map(func(r rune) rune { return pick(allowed.Has(r), r, -1) }, strings.Join(words, "_"))
	return strings.Trim(name, "._"), isASCII(s)
}
