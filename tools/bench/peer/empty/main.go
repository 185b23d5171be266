// Empty does nothing: its cost is the floor under any Go program's.
package main

func main() {}
