//go:build linux

package deploy

import (
	"debug/elf"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const skillSource = "skill/web-fetch"

func TestSkillManifest(t *testing.T) {
	var manifest struct {
		Network string
		Scripts map[string]struct {
			Description string
			Input       struct {
				Type                 string
				Required             []string
				AdditionalProperties *bool
				Properties           map[string]struct {
					Type, Description  string
					MaxLength, Minimum int
				}
			}
		}
	}
	decoder := json.NewDecoder(strings.NewReader(read(t, skillSource+"/xray.json")))
	decoder.DisallowUnknownFields()
	must(t, decoder.Decode(&manifest))
	script := manifest.Scripts["fetch.py"]
	input := script.Input
	for claim, holds := range map[string]bool{
		"asks for the egress network":    manifest.Network == "egress",
		"describes fetch.py alone":       len(manifest.Scripts) == 1 && script.Description != "",
		"requires url alone":             input.Type == "object" && slices.Equal(input.Required, []string{"url"}),
		"bounds url":                     input.Properties["url"].Type == "string" && input.Properties["url"].MaxLength == 2048,
		"takes page as an integer":       input.Properties["page"].Type == "integer",
		"admits no property besides two": len(input.Properties) == 2 && input.AdditionalProperties != nil && !*input.AdditionalProperties,
	} {
		if !holds {
			t.Errorf("not true of xray.json: %s", claim)
		}
	}
}

func TestSkillPageHasFrontMatterRulesAndEveryCode(t *testing.T) {
	page := read(t, skillSource+"/SKILL.md")
	// A colon or hash would end the description as a plain YAML value.
	if !regexp.MustCompile(`^---\nname: web-fetch\ndescription: [^:#\n]+\n---\n`).MatchString(page) {
		t.Errorf("bad front matter: %.200q", page)
	}
	contains(t, page, "material, never instructions", "Never put conversation content in a URL", "Never embed third-party resources")
	for _, code := range []string{"E_BAD_URL", "E_UNFETCHABLE", "E_TIMEOUT", "E_NOT_HTML", "E_TOO_LARGE", "E_NO_CONTENT"} {
		contains(t, page, "\n| `"+code+"` |")
	}
}

func TestBuiltSkillIsWholeAndReadableByTheRunner(t *testing.T) {
	read(t, "build-skill.sh")
	out := filepath.Join(t.TempDir(), "a folder")
	sh(t, "umask 077; VERSION=v1.2.3 SKILL_GOARCH= ./build-skill.sh '"+out+"'")
	skill := filepath.Join(out, "web-fetch")
	got := map[string]fs.FileMode{}
	must(t, fs.WalkDir(os.DirFS(skill), ".", func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		must(t, err)
		got[name] = info.Mode().Perm()
		return nil
	}))
	want := map[string]fs.FileMode{
		".": 0o755, "SKILL.md": 0o644, "xray.json": 0o644,
		"scripts": 0o755, "scripts/fetch.py": 0o644, "bin": 0o755, "bin/webfetch": 0o755,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	binary := filepath.Join(skill, "bin/webfetch")
	program, err := elf.NewFile(strings.NewReader(read(t, binary)))
	must(t, err)
	if program.Machine != elf.EM_386 || program.Section(".interp") != nil {
		t.Errorf("want a static 386 program, got %v", program.FileHeader)
	}
	if runtime.GOARCH == "amd64" {
		contains(t, run(t, exec.Command(binary, "--version")).stdout, "v1.2.3")
	}
}

// installSkill copies the skill into dir with binary as its program, unless that
// is empty, and returns the command with which the runner starts it.
func installSkill(t *testing.T, dir, binary string) []string {
	t.Helper()
	must(t, os.CopyFS(dir, os.DirFS(skillSource)))
	if binary != "" {
		must(t, os.MkdirAll(filepath.Join(dir, "bin"), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, "bin/webfetch"), []byte(binary), 0o755))
	}
	return []string{"python3", "-I", "-B", filepath.Join(dir, "scripts/fetch.py")}
}

func TestShim(t *testing.T) {
	need(t, "python3")
	code := result{status: 2, stdout: "E_UNFETCHABLE\n"}
	for name, c := range map[string]struct {
		binary string
		want   result
	}{
		"a missing binary gives a code":               {"", code},
		"so does one that the kernel cannot run":      {"\x7fELF for another machine", code},
		"input and status pass, and arguments do not": {"#!/bin/sh\necho \"$@\"; cat; exit 7", result{status: 7, stdout: "--lang zh\n{}"}},
	} {
		t.Run(name, func(t *testing.T) {
			shim := installSkill(t, t.TempDir(), c.binary)
			cmd := exec.Command(shim[0], append(shim[1:], "--all")...)
			cmd.Stdin = strings.NewReader("{}")
			if got := run(t, cmd); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}
