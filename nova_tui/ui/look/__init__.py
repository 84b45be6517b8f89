"""How the app looks: styled lines, the frames round them, the themes and the ASCII mode."""
