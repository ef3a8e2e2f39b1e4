/** The routes that launch programs, set their levels, and tell publishers where to send. */
package io.logloom.master.api.programs;
