version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, nilerr, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    misspell:
      mode: restricted
