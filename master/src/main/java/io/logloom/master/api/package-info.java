/** What the declarations of the master's routes share. The routes are in the packages below. */
package io.logloom.master.api;
