package public

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func projectFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestParseRepository(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/acme/shop":                    "github.com/acme/shop",
		"https://me:hunter2@GitHub.com/acme/shop.git/":    "github.com/acme/shop",
		"https://github.com/acme/shop?token=hunter2":      "github.com/acme/shop",
		"git+https://www.github.com/acme/shop.git#main":   "github.com/acme/shop",
		"git@github.com:acme/shop.js.git":                 "github.com/acme/shop.js",
		"ssh://git@ssh.github.com:443/acme/shop.git":      "github.com/acme/shop",
		"github.com/acme/shop/v2":                         "github.com/acme/shop",
		"https://first.last:1/hunter2/x@git.test/acme/ui": "",
		"https://github.com/acme/..":                      "",
		"https://github.com/acme":                         "",
		"/srv/git.d/acme/shop":                            "",
		"../acme/shop":                                    "",
		"work:acme/shop":                                  "",
		"":                                                "",
	} {
		host, repository, _ := parseRepository(address)
		if got := strings.Trim(host+"/"+repository, "/"); got != want {
			t.Errorf("%q is %q, want %q", address, got, want)
		}
	}
}

func TestFindProject(t *testing.T) {
	type files = map[string]string
	const npm = `{"name": "shop", "version": "1.2.0", "repository": "acme/shop"}`
	for _, c := range []struct {
		name       string
		files      files
		query      Query
		repository string
		packages   []string
		unchecked  int
	}{
		{name: "nothing"},
		{name: "go", files: files{"go.mod": "module github.com/acme/shop/v2 // note\n"},
			repository: "acme/shop", packages: []string{"Go github.com/acme/shop/v2 "}},
		{name: "local module", files: files{"go.mod": "module shop\n"}},
		{name: "npm", files: files{"package.json": "\uFEFF" + npm}, repository: "acme/shop", packages: []string{"npm shop 1.2.0"}},
		{name: "private", files: files{"package.json": `{"name": "shop", "private": true, "repository": {"url": "git+ssh://git@github.com/acme/shop.git"}}`},
			repository: "acme/shop"},
		{name: "pyproject", files: files{"pyproject.toml": "[project]\nname = 'My_Shop'\ndynamic = ['version']\n[project.urls]\n'Source Code' = 'https://github.com/acme/shop'\n"},
			repository: "acme/shop", packages: []string{"PyPI my-shop "}},
		{name: "poetry", files: files{"pyproject.toml": "[tool.poetry]\nname = 'shop'\nversion = '2.0'\nhomepage = 'https://docs.test/en/latest'\n"},
			packages: []string{"PyPI shop 2.0"}},
		{name: "setup.cfg", files: files{"pyproject.toml": "[build-system]\n", "setup.cfg": "[metadata]\r\nname = shop\r\nversion = attr: shop.V\r\nproject_urls =\r\n  Source = https://github.com/acme/shop\r\n[other]\r\nname = no\r\n"},
			repository: "acme/shop", packages: []string{"PyPI shop "}},
		{name: "maven", files: files{"pom.xml": `<?xml version="1.0" encoding="ISO-8859-1"?><project xmlns="urn:pom"><name>caf` + "\xe9" + `</name>
			<parent><groupId>org.acme</groupId><artifactId>all</artifactId><version>${revision}</version></parent><artifactId>shop</artifactId>
			<properties><revision>3.1</revision></properties><scm><connection>scm:git:git@github.com:acme/shop.git</connection></scm></project>`},
			repository: "acme/shop", packages: []string{"Maven org.acme:shop 3.1"}},
		{name: "broken", files: files{"package.json": "{"}, unchecked: 1},
		{name: "nearest first", files: files{"package.json": npm, "ui/package.json": `{"name": "@acme/ui"}`, "cli/package.json": `{"name": "cli"}`},
			query: Query{File: "ui/src/a.js"}, repository: "acme/shop", packages: []string{"npm @acme/ui ", "npm shop 1.2.0"}},
		{name: "upstream", files: files{"package.json": npm, ".git/config": "[remote \"origin\"]\nurl = git@github.com:me/fork\n[remote \"upstream\"]\nurl = https://me:hunter2@github.com/first/shop\n"},
			repository: "first/shop", packages: []string{"npm shop 1.2.0"}},
		{name: "given repository", files: files{".git/config": "[remote \"origin\"]\nurl = git@github.com:me/fork\n"},
			query: Query{Project: "other/shop"}, repository: "other/shop"},
		{name: "given package", files: files{"package.json": npm}, query: Query{Project: "pkg:npm/%40acme/ui@2.0.0"}, packages: []string{"npm @acme/ui 2.0.0"}},
		{name: "given artifact", query: Query{Project: "pkg:maven/org.acme/shop@1.0?type=jar"}, packages: []string{"Maven org.acme:shop 1.0"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.query.Root = projectFolder(t, c.files)
			s := advisorySearch(t, c.query, nil)
			if err := s.findProject(); err != nil {
				t.Fatal(err)
			}
			var packages []string
			for _, p := range s.record.Project.Packages {
				packages = append(packages, p.Ecosystem+" "+p.Name+" "+p.Version)
			}
			if s.record.Project.Repository != c.repository || !reflect.DeepEqual(packages, c.packages) || len(s.record.Unchecked) != c.unchecked {
				t.Errorf("got %+v, unchecked %v", s.record.Project, s.record.Unchecked)
			}
		})
	}
}

func TestBadProjectIsNotRepeated(t *testing.T) {
	for _, project := range []string{"hunter2", "https://me:hunter2@github.com/acme", "pkg:cargo/hunter2", "pkg:npm/%hunter2"} {
		if err := advisorySearch(t, Query{Project: project}, nil).findProject(); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", project, err)
		}
	}
}
