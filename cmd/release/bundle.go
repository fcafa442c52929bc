package main

import (
	"encoding/json"
	"slices"
)

// manifest is the part of MCPB's manifest, version 0.3, that assay fills in.
type manifest struct {
	ManifestVersion string            `json:"manifest_version"`
	Name            string            `json:"name"`
	Version         string            `json:"version"`
	Description     string            `json:"description"`
	Author          author            `json:"author"`
	License         string            `json:"license"`
	Server          server            `json:"server"`
	Tools           []tool            `json:"tools"`
	Compatibility   compatibility     `json:"compatibility"`
	UserConfig      map[string]option `json:"user_config"`
}

type author struct {
	Name string `json:"name"`
}

type server struct {
	Type       string `json:"type"`
	EntryPoint string `json:"entry_point"`
	Launch     launch `json:"mcp_config"`
}

type launch struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

type tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

type compatibility struct {
	Platforms []string `json:"platforms"`
}

type option struct {
	Type        string `json:"type"`
	Title       string `json:"title"`
	Description string `json:"description"`
	Required    bool   `json:"required"`
	Multiple    bool   `json:"multiple"`
}

func (p product) bundle(system string) ([]byte, error) {
	binary := under("server", []file{p.binary})
	platform := system
	if system == "windows" {
		platform = "win32"
	}
	content, err := json.MarshalIndent(manifest{
		ManifestVersion: "0.3",
		Name:            "assay",
		Version:         p.version,
		Description:     "Decides whether a reported security finding is real, with evidence from the code.",
		Author:          author{"The assay project"},
		License:         "Apache-2.0",
		Server:          server{"binary", binary[0].name, launchOn(system, "${__dirname}/"+binary[0].name)},
		Tools:           p.tools,
		Compatibility:   compatibility{[]string{platform}},
		UserConfig: map[string]option{"folders": {
			Type:        "directory",
			Title:       "Project folders",
			Description: "The code that assay may read. It reads no code outside these folders.",
			Required:    true,
			Multiple:    true,
		}},
	}, "", "  ")
	if err != nil {
		return nil, err
	}
	return zipped(slices.Concat([]file{{name: "manifest.json", content: content}}, binary, p.licences), p.date)
}

func launchOn(system, program string) launch {
	args := []string{"serve", "${user_config.folders}"}
	if system == "windows" {
		return launch{program, args}
	}
	// Claude Desktop on macOS may unpack a binary without its execute bit.
	const restore = `[ -x "$0" ] || /bin/chmod u+x "$0"; exec "$0" "$@"`
	return launch{"/bin/sh", append([]string{"-c", restore, program}, args...)}
}
