/** The routes that launch programs, and set their levels. */
package io.logloom.master.api.programs;
