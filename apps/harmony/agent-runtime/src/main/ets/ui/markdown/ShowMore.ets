import { language } from '../../state/Language';
import { TextButton } from '../TextButton';

const MORE = 100;

/** Long tables and code come in pages: one list item with thousands of views stays blank while it is laid out. */
@ComponentV2
export struct ShowMore {
  @Require @Param shown: number;
  @Require @Param total: number;
  @Event onShow: (count: number) => void = (): void => {};

  build() {
    Column() {
      if (this.total > this.shown) {
        Row() {
          TextButton({
            label: `${language.words.showMore(Math.min(MORE, this.total - this.shown))} (${this.shown}/${this.total})`,
            onPress: () => this.onShow(this.shown + MORE),
          })
        }
        .padding(8)
      }
    }
  }
}
