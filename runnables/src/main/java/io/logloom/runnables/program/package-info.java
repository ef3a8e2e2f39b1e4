/**
 * Runs a user's program, with its logs shipped.
 *
 * <p>The master packs the program into a {@link io.logloom.runnables.program.ProgramBundle}. Each
 * instance is a JVM of its own, in which a {@link io.logloom.runnables.program.ProgramHost} runs it
 * as {@code java} would, out of sight of Logloom's libraries. The JVM's exit status is the
 * instance's outcome, and {@link io.logloom.runnables.program.Runs} keeps it.
 */
package io.logloom.runnables.program;
