// Windows on one display would take the keyboard and the clipboard from each other.
const displays = process.env.KUNAI_TEST_DISPLAYS?.split(' ');
if (displays) process.env.DISPLAY = displays[(Number(process.env.VITEST_POOL_ID) - 1) % displays.length];
