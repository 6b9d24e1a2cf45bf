/**
 * A stand-in for Fiji, which is not on Maven Central. It has Fiji's class names and as much of its
 * behaviour as touches the plugin, unkind parts included. A real Fiji's jars come before it on the
 * class path, so the same tests run on either: see "Testing in Fiji" in docs/architecture.md.
 */
package net.imagej;
