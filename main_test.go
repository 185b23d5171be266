package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"webfetch": main})
}

// The scripts run outside a sealed namespace, so none may name a URL that would be fetched.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "fixtures/scripts", RequireExplicitExec: true})
}
