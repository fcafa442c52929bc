package java

import (
	"bytes"
	"encoding/xml"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// build is what a project's Maven and Gradle files say, taken together.
type build struct {
	found        bool
	deployed     bool // it makes a web application
	dependencies []dependency
	properties   map[string]string
}

type dependency struct {
	Group    string `xml:"groupId"`
	Artifact string `xml:"artifactId"`
	Version  string `xml:"version"`
	Scope    string `xml:"scope"`
	Optional bool   `xml:"optional"`
}

var (
	serverArtifact = regexp.MustCompile(`^(spring-boot-starter-(web|webmvc|webflux|jersey)|quarkus-(rest|resteasy).*|micronaut-http-server.*|dropwizard-core|javalin|spark-core)$`)
	placeholder    = regexp.MustCompile(`\$\{?([\w.-]+)\}?`)
	plainVersion   = regexp.MustCompile(`^\[?(\d[\w.-]*)`)

	gradleDependency = regexp.MustCompile(`(?m)^\s*(\w+)[\s(]+(?:\w+\()?(?:group\s*[:=]\s*)?["']([\w.-]+)(?::|["'],\s*name\s*[:=]\s*["'])([\w.-]+)(?:(?::|["'],\s*version\s*[:=]\s*["'])([^"':@]+))?`)
	gradleProperty   = regexp.MustCompile(`(?m)^\s*(?:ext\.|def |val )?([\w.-]+)\s*=\s*["']?(?:JavaVersion\.VERSION_|JavaLanguageVersion\.of\()?(\d[\w.-]*)`)
	gradleWar        = regexp.MustCompile(`(?m)(id|plugin:)[\s(]*["']war["']|^\s*war\s*$`)
	catalogLibrary   = regexp.MustCompile(`(?m)=\s*(?:\{\s*(?:module|group)\s*=\s*)?"([\w.-]+)(?::|",\s*name\s*=\s*")([\w.-]+)(?::([^"]+)|",\s*version(\.ref)?\s*=\s*"([^"]+))?`)
)

func readBuild(project fs.FS, paths []string) *build {
	b := &build{properties: map[string]string{}}
	for _, name := range paths {
		var read func(content []byte)
		switch base := path.Base(name); {
		case isTestPath(name):
		case base == "pom.xml":
			read = b.readPOM
		case base == "build.gradle", base == "build.gradle.kts", base == "gradle.properties":
			read = b.readGradle
		case strings.HasSuffix(base, ".versions.toml"):
			read = b.readCatalog
		case strings.HasSuffix(name, "WEB-INF/web.xml"):
			b.deployed = true
		}
		if read == nil {
			continue
		}
		if content, err := fs.ReadFile(project, name); err == nil {
			b.found = true
			read(content)
		}
	}
	for _, name := range []string{"java.version", "maven.compiler.release", "maven.compiler.source", "languageVersion", "sourceCompatibility"} {
		if version := b.properties[name]; version != "" {
			b.dependencies = append(b.dependencies, dependency{Artifact: "java", Version: strings.ReplaceAll(version, "_", ".")})
		}
	}
	for i, d := range b.dependencies {
		b.dependencies[i].Version = b.expand(d.Version)
		b.deployed = b.deployed || serverArtifact.MatchString(d.Artifact) && d.Scope == "" && !d.Optional
	}
	return b
}

// expand fills in a version's properties. It is empty if that gives no version.
func (b *build) expand(version string) string {
	const maxIndirections = 4
	for range maxIndirections {
		if name := placeholder.FindStringSubmatch(version); name != nil {
			version = strings.Replace(version, name[0], b.properties[name[1]], 1)
		}
	}
	if plain := plainVersion.FindStringSubmatch(strings.TrimSpace(version)); plain != nil {
		return plain[1]
	}
	return ""
}

func (b *build) readPOM(content []byte) {
	var pom struct {
		Packaging    string       `xml:"packaging"`
		Parent       []dependency `xml:"parent"`
		Dependencies []dependency `xml:"dependencies>dependency"`
		Managed      []dependency `xml:"dependencyManagement>dependencies>dependency"`
		Properties   struct {
			All []struct {
				XMLName xml.Name
				Value   string `xml:",chardata"`
			} `xml:",any"`
		} `xml:"properties"`
	}
	decoder := xml.NewDecoder(bytes.NewReader(bytes.ToValidUTF8(content, nil)))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	_ = decoder.Decode(&pom) // what precedes a mistake is still of use
	b.deployed = b.deployed || pom.Packaging == "war"
	for _, property := range pom.Properties.All {
		b.properties[property.XMLName.Local] = property.Value
	}
	b.dependencies = append(append(b.dependencies, pom.Dependencies...), pom.Parent...)
	for _, d := range pom.Managed {
		d.Optional = true
		b.dependencies = append(b.dependencies, d)
	}
}

func (b *build) readGradle(content []byte) {
	b.deployed = b.deployed || gradleWar.Match(content)
	b.readProperties(content)
	for _, m := range gradleDependency.FindAllStringSubmatch(string(content), -1) {
		shipped := m[1] == "implementation" || m[1] == "compile"
		b.dependencies = append(b.dependencies, dependency{Group: m[2], Artifact: m[3], Version: m[4], Optional: !shipped})
	}
}

func (b *build) readCatalog(content []byte) {
	b.readProperties(content)
	for _, m := range catalogLibrary.FindAllStringSubmatch(string(content), -1) {
		version := m[3] + m[5]
		if m[4] != "" {
			version = "${" + version + "}"
		}
		b.dependencies = append(b.dependencies, dependency{Group: m[1], Artifact: m[2], Version: version, Optional: true})
	}
}

func (b *build) readProperties(content []byte) {
	for _, m := range gradleProperty.FindAllStringSubmatch(string(content), -1) {
		b.properties[m[1]] = m[2]
	}
}
