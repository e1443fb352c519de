/** What the names of a custom shader's properties and keywords say that they are for. */
import { type Properties, squashed } from './properties';

/** The first that fits a name is its role. */
const roles = {
  other:
    /vertex|^vert|displac|parallax|metal|gloss|smoothness(tex|map)|specular|occlusion|cube|matcap|shadow|dither|lightmap|stencil|colou?r(write)?mask|detail(mask|normal)|camera|camdist|wave|shake/,
  contact: /intersect|depthglow|contact/,
  soft: /softparticle|softfactor|invfade|depthfade|fadedepth|depth(power|distance|blend|soft)|usedepth|^usesp$|^softpart/,
  refraction: /refract|normal|bump|screendistort|grab|haze|heat/,
  erosion: /diss|disolv|eros|erod|burn|rongjie|^(alpha)?fade(?!along|[a-z]*dist|begin|complete|min)|cliptex/,
  flow: /flow|distort|twist|warp|turbul|disturb|raodong|niuqu/,
  rim: /(?<![pt])rim|fresnel|^fre(?!q)|edgefade/,
  mask: /mask|(alpha|opacity|cut)(tex|map)/,
  ramp: /ramp|gradient(map|tex)?$|lut/,
  emission: /emissi|glow/,
  detail: /detail|second|^sec|^sub(tex|map)|overlay|shape2|(tex|texture|map)0?2|^addtex/,
  noise: /noise/,
  main: /^/,
};

export type Role = keyof typeof roles;

export const roleOf = (meaning: string): Role =>
  (Object.keys(roles) as Role[]).find((role) => roles[role].test(meaning))!;

/** Unity's own shaders leave these in a material, at values that say nothing of the shader that it has now. */
const leftovers =
  /^_(Distortion(Enabled|Blend|Strength|StrengthScaled)|Detail(Albedo|Normal)Map(Scale)?|EmissionEnabled)$/;

const switchWords = /^(use|enable|is|has|with)|(on|enabled?|toggle|switch)$/;
const moving = /speed|scroll|pann?(er|ing)?(?![a-z]{3})|panspeed/;
const filler = /tex(ture)?|map|effect|particles?|light(ing)?|uv|colou?r|[01]/g;

/** The properties of one role. */
export class Named {
  constructor(
    private readonly properties: Properties,
    readonly role: Role,
  ) {}

  private among(names: string[], pattern: RegExp, except?: RegExp): string[] {
    const { properties } = this;
    return names.filter((name) => {
      const meaning = properties.meaning(name);
      const isLeftover =
        properties.source === '' &&
        (properties.has('_Mode') || properties.has('_DistortionEnabled')) &&
        leftovers.test(name);
      return roleOf(meaning) === this.role && pattern.test(meaning) && !except?.test(meaning) && !isLeftover;
    });
  }

  /** Whether a name is the role's own word and no more, as in `_UseMask` or `MASK_ON`. */
  private isBare(meaning: string): boolean {
    const rest = meaning.replace(new RegExp(switchWords, 'g'), '');
    const word = new RegExp(`(${roles[this.role].source})(olve|ve|e|ion|on|ing|tion|s)?`, 'g');
    return roleOf(rest) === this.role && rest.replace(word, '').replace(filler, '') === '';
  }

  /** What a toggle or a keyword says. `undefined` where there is none. */
  get isSwitchedOn(): boolean | undefined {
    const { properties } = this;
    const isOwn = (keyword: string): boolean => this.isBare(squashed(keyword));
    if (properties.file.keywords.some(isOwn)) return true;
    const declared = [...properties.source.matchAll(/#pragma\s+(?:shader_feature|multi_compile)\w*([ \t\w]*)/g)];
    if (declared.some(([, keywords]) => keywords.split(/\s+/).some(isOwn))) return false;
    const toggles = this.among(properties.floats, switchWords).filter((name) => {
      const meaning = properties.meaning(name);
      // "Distortion", "erosion" and "emission" only end as a switch does.
      return this.isBare(meaning) && /^(use|enable|is|has|with)|(?<!i)on$|(enabled?|toggle|switch)$/.test(meaning);
    });
    const bare = this.role === 'rim' ? this.among(properties.floats, /^(rim(light)?|fresnel)$/) : [];
    const [toggle] = [...toggles, ...bare];
    return toggle === undefined ? undefined : properties.number(toggle) !== 0;
  }

  /** A texture that names a second role, as the mask of a flow map does, comes last or not at all. */
  get texture(): string | undefined {
    const { properties, role } = this;
    const all = this.among(
      properties.textures,
      /^/,
      role === 'flow' ? roles.mask : role === 'erosion' ? /ramp|edge|burn|colou?r/ : undefined,
    );
    return all.find((name) => role === 'mask' || !roles.mask.test(properties.meaning(name))) ?? all[0];
  }

  /** The earlier patterns go first. */
  number(...patterns: RegExp[]): string | undefined {
    const unlike = new RegExp(`${moving.source}|^(use|enable|is|has)|(enabled?|toggle|switch|(?<!i)on)$`);
    return patterns.flatMap((pattern) => this.among(this.properties.floats, pattern, unlike))[0];
  }

  flag(pattern: RegExp): string | undefined {
    return this.among(this.properties.floats, pattern).find((name) => this.properties.number(name) !== 0);
  }

  vector(pattern: RegExp): string | undefined {
    return this.among(this.properties.vectors, pattern)[0];
  }

  /** Texture widths a second, from a vector or from a number for each axis. */
  get scroll(): { names: string[]; speeds: number[] } | undefined {
    const { properties, role } = this;
    const words =
      '(speed|scroll(ing)?|pan(ner|ning)?|move|offset|anim|tex(ture)?|map|uv|xy|main|base|albedo|diffuse|shape|[01])';
    // The sprite has no word of its own, so its names may hold none but these.
    const fits = (axis: string): RegExp =>
      new RegExp(
        `(?=.*(${moving.source}))${role === 'main' ? `^${words}*${axis}${words}*$` : `${axis}(speed|scroll|pan\\w*)*$`}`,
      );
    const ranked = (names: string[]): string | undefined =>
      names.find((name) => /main|base|shape/.test(properties.meaning(name))) ?? names[0];
    const vector = ranked(this.among(properties.vectors, role === 'main' ? fits('') : moving));
    if (vector) return { names: [vector], speeds: properties.vector(vector).slice(0, 2) };
    const axes = ['[ux]', '[vy]'].map((axis) =>
      ranked(
        properties.floats.filter(
          (name) =>
            this.among([name], /^/).length > 0 &&
            fits(axis).test(properties.meaning(name).replace(/tex(ture)?|uv/g, '')),
        ),
      ),
    );
    const names = axes.filter((name) => name !== undefined);
    return names.length > 0 ? { names, speeds: axes.map((name) => properties.number(name)) } : undefined;
  }
}
