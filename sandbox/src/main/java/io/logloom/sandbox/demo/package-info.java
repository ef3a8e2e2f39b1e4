/** The demo program. It is packed as a jar of its own, and needs nothing but SLF4J. */
package io.logloom.sandbox.demo;
