/** The user's settings. Their defaults are in schema/plugin.json. */
export interface Settings {
  valueColor?: string;
  betterColor?: string;
  worseColor?: string;
  decimals?: number;
}
