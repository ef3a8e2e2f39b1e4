/** What {@code logloom run} sets up around a program, and the shipping of what is printed. */
package io.logloom.container;
