/** What {@code logloom run} sets up around a program, inside the program's own class loader. */
package io.logloom.container;
