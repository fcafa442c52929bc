package python

import (
	"path"
	"slices"
	"strings"

	"assay/callgraph/internal/ir"
)

var (
	testFolders    = []string{"test", "tests", "testing", "unittests", "unit_tests", "integration_tests"}
	testFrameworks = []string{"pytest", "unittest", "nose", "django.test", "rest_framework.test", "flask_testing", "tornado.testing"}
)

// findTests returns the files that pytest, unittest or Django would collect, and
// their helpers: the other files of a test folder that holds some of those.
func findTests(files []*ir.File) map[*ir.File]bool {
	tests, suites := map[*ir.File]bool{}, map[string]bool{}
	for _, file := range files {
		if !isCollected(file) {
			continue
		}
		tests[file] = true
		for _, folder := range ancestors(file.Path) {
			if slices.Contains(testFolders, path.Base(folder)) {
				suites[folder] = true
				break
			}
		}
	}
	for _, file := range files {
		if slices.ContainsFunc(ancestors(file.Path), func(folder string) bool { return suites[folder] }) {
			tests[file] = true
		}
	}
	return tests
}

// isCollected asks for more than the name: the file must hold tests.
func isCollected(file *ir.File) bool {
	name := path.Base(file.Path)
	if name == "conftest.py" {
		return true
	}
	if !strings.HasPrefix(name, "test") && !strings.HasSuffix(name, "_test.py") && !strings.HasSuffix(name, "_tests.py") {
		return false
	}
	return slices.ContainsFunc(file.Imports, isTestFramework) ||
		slices.ContainsFunc(file.Classes, isTestCase) ||
		slices.ContainsFunc(file.Body.Body, definesTest) && (strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test.py"))
}

func isTestFramework(module *ir.Import) bool {
	return slices.ContainsFunc(testFrameworks, func(name string) bool {
		return module.Path == name || strings.HasPrefix(module.Path, name+".")
	})
}

func isTestCase(class *ir.Class) bool {
	return slices.ContainsFunc(class.Methods, func(fn *ir.Func) bool { return strings.HasPrefix(fn.Name, "test") })
}

// definesTest leaves out decorated functions, which may be routes.
func definesTest(stmt ir.Stmt) bool {
	assign, ok := stmt.(*ir.Assign)
	if !ok {
		return false
	}
	closure, ok := assign.Value.(*ir.Closure)
	return ok && strings.HasPrefix(closure.Func.Name, "test")
}
