package python

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"assay/callgraph/internal/ir"
	"assay/callgraph/internal/lang"
)

func link(sources map[string]string) (lang.Layout, map[string]*ir.File) {
	project, byPath, paths := fstest.MapFS{}, map[string]*ir.File{}, slices.Sorted(maps.Keys(sources))
	var files []*ir.File
	for _, path := range paths {
		project[path] = &fstest.MapFile{Data: []byte(sources[path])}
		if New().Owns(path) {
			byPath[path] = New().Lower(path, project[path].Data)
			files = append(files, byPath[path])
		}
	}
	return New().Link(project, paths, files), byPath
}

func TestResolve(t *testing.T) {
	layout, files := link(map[string]string{
		"requirements.txt":         "celery\n",
		"src/shop/__init__.py":     "",
		"src/shop/celery.py":       "",
		"src/shop/email.py":        "",
		"src/shop/api/views.py":    "from . import forms",
		"src/shop/api/forms.py":    "",
		"scripts/job.py":           "",
		"scripts/html.py":          "",
		"flask/app.py":             "from flask import Flask",
		"one/app.py":               "from helpers import db",
		"one/helpers/db.py":        "",
		"two/app.py":               "",
		"two/helpers.py":           "",
		"backend/manage.py":        "",
		"backend/blog/__init__.py": "",
	})
	for _, test := range []struct{ from, path, want string }{
		{"src/shop/api/views.py", ".", "src.shop.api"},
		{"src/shop/api/views.py", "..email", "src.shop.email"},
		{"src/shop/api/views.py", "shop.api.forms", "src.shop.api.forms"},
		{"src/shop/api/views.py", ownModule, "src.shop.api.views"},
		{"src/shop/api/views.py", ".missing", ""},
		{"src/shop/celery.py", "email", ""}, // a package's folder is not on the search path
		{"src/shop/email.py", "celery", ""},
		{"scripts/job.py", "html", "scripts.html"}, // a script's is
		{"scripts/html.py", "html", ""},
		{"scripts/job.py", "shop", "src.shop"},
		{"flask/app.py", "flask", ""},
		{"one/app.py", "helpers", "one.helpers"},
		{"two/app.py", "helpers", "two.helpers"},
		{"", "blog", "backend.blog"},
	} {
		got, inProject := layout.Resolve(files[test.from], test.path)
		if inProject != (test.want != "") || inProject && got != test.want || !inProject && got != test.path {
			t.Errorf("%s imports %s: got %q, %v; want %q", test.from, test.path, got, inProject, test.want)
		}
	}
	if got, _ := layout.Submodule("src.shop", "api"); got != "src.shop.api" {
		t.Errorf("Submodule = %q", got)
	}
	if got, ok := layout.Submodule("src.shop", "absent"); ok {
		t.Errorf("Submodule = %q, want none", got)
	}
	if got := layout.Constants("src.shop.api.views"); got["__name__"] != "shop.api.views" || got["__package__"] != "shop.api" {
		t.Errorf("Constants = %v", got)
	}
}

func TestIsTest(t *testing.T) {
	tests := map[string]string{
		"tests/test_cart.py": "def test_total(): pass",
		"tests/factories.py": "",
		"shop/tests.py":      "from django.test import TestCase",
		"shop/cart_test.py":  "class Cart(Base):\n def test_total(self): pass",
		"conftest.py":        "",
	}
	sources := map[string]string{
		"shop/testimonials.py": "def testify(): pass",
		"shop/test_page.py":    "@app.route('/test')\ndef test_page(): pass",
		"exam/test/grade.py":   "",
	}
	maps.Copy(sources, tests)
	layout, files := link(sources)
	for path, file := range files {
		if _, want := tests[path]; layout.IsTest(file) != want {
			t.Errorf("IsTest(%s) = %v", path, !want)
		}
	}
}

func TestImportable(t *testing.T) {
	layout, files := link(map[string]string{
		"lib/pyproject.toml":       "[build-system]\n",
		"lib/src/kit/__init__.py":  "",
		"lib/src/kit/core.py":      "",
		"lib/src/kit/__main__.py":  "",
		"lib/examples/demo.py":     "",
		"site/pyproject.toml":      "[tool.poetry]\npackage-mode = false\n",
		"site/app.py":              "",
		"site/rebuild-the-docs.py": "",
	})
	for path, want := range map[string][2]bool{
		"lib/src/kit/__init__.py": {true, true}, "lib/src/kit/core.py": {true, true}, "lib/src/kit/__main__.py": {},
		"lib/examples/demo.py": {true}, "site/app.py": {true}, "site/rebuild-the-docs.py": {},
	} {
		if importable, packaged := layout.Importable(files[path]); want != [2]bool{importable, packaged} {
			t.Errorf("Importable(%s) = %v, %v; want %v", path, importable, packaged, want)
		}
	}
}

func TestVersion(t *testing.T) {
	layout, _ := link(map[string]string{
		"requirements/base.txt": "# web\n-r other.txt\nPyYAML==5.3.1 \\\n  --hash=sha256:0\nlxml<6, >= 4.9 ; os_name == 'posix'\nFlask[async]\nhttpx>=0.1\n",
		"pyproject.toml":        "[project]\ndependencies = [\n \"uvicorn[standard]~=0.30\", # it's fast\n 'ruamel.yaml',\n]\n[tool.poetry.dependencies]\ndjango = {version = \"^4.2\"}\n",
		"setup.cfg":             "[options]\ninstall_requires =\n  click>=8\n",
		"Pipfile.lock":          `{"default": {"jinja2": {"hashes": ["sha256:0"], "version": "==3.1.4"}}}`,
		"uv.lock":               "[[package]]\nname = \"httpx\"\nversion = \"0.27.0\"\n\n[[package]]\nname = \"own\"\nversion = \"1.0\"\nsource = { editable = \".\" }\n",
	})
	for name, want := range map[string]string{
		"pyyaml": "5.3.1", "lxml": "4.9", "flask": "", "httpx": "0.27.0", "uvicorn": "0.30", "ruamel_yaml": "",
		"Django": "4.2", "click": "8", "jinja2": "3.1.4",
	} {
		if got, ok := layout.Version(name); !ok || got != want {
			t.Errorf("Version(%s) = %q, %v; want %q", name, got, ok, want)
		}
	}
	for _, name := range []string{"own", "web", "requests"} {
		if got, ok := layout.Version(name); ok {
			t.Errorf("Version(%s) = %q, want no dependency", name, got)
		}
	}
}
