/** Small utilities that all of Logloom's modules share. */
package io.logloom.core;
