"""What screens are drawn with: styled lines, frames, themes, the keyed screen and the line editor."""
