package golang

import (
	"flag"
	"io/fs"
	"os"
	"testing"

	"assay/callgraph/internal/ir"
)

var corpus = flag.String("corpus", ".", "a folder of valid Go, such as GOROOT/src, to lower")

// TestCorpus checks that valid code lowers to valid IR with nothing left opaque.
func TestCorpus(t *testing.T) {
	folder, files := os.DirFS(*corpus), 0
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !New().Owns(path) || within(path, "testdata") {
			return err
		}
		source, err := fs.ReadFile(folder, path)
		file := New().Lower(path, source)
		files++
		if err := ir.Check(file); err != nil {
			t.Error(err)
		}
		ir.InspectFile(file, func(n ir.Node) bool {
			if opaque, ok := n.(*ir.Opaque); ok && opaque.What != "function without a body" && file.Errors == nil {
				t.Errorf("%s:%d: %s is opaque", path, opaque.Line, opaque.What)
			}
			return true
		})
		if file.Errors != nil {
			t.Errorf("%s:%d: does not parse", path, file.Errors[0].Line)
		}
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("lowered %d files: %v", files, err)
	}
}
