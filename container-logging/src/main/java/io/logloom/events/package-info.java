/** Structured events for programs that want no logging framework. */
package io.logloom.events;
